/* Loading a 1 GB .npy file, beside a plain read of it. Both come from the page cache. */
#include "base/host.h"
#include "tests/bench/peer.h"
#include "workbench/data/file.h"
#include "workbench/file.h"

#include <math.h>

static const size_t count = 250000000;
static const kiln_type floats = {KILN_FLOAT, .components = 1};

static void write_file(const char *path)
{
    float *values = kiln_pages_new(count * sizeof *values, NULL);
    require(values != NULL, "allocating the array");
    for (size_t k = 0; k < count; k++)
        values[k] = (float)(k % 1000);
    g_autoptr(GBytes) bytes =
        kiln_data_file_encode(path, floats, &(kiln_data){values, count, .pages = values}, NULL);
    require(bytes && kiln_file_replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                       NULL),
            path);
}

/* Into the kind of memory that Kiln uses, which is quicker to fill than malloc()'s. */
static double time_read(const char *path)
{
    const uint64_t start = kiln_clock_ns();
    FILE *file = fopen(path, "rbe");
    void *bytes = kiln_pages_new(count * sizeof(float), NULL);
    require(file && bytes && fread(bytes, sizeof(float), count, file) == count, "reading");
    const uint64_t elapsed = kiln_clock_ns() - start;
    (void)fclose(file);
    kiln_pages_free(bytes);
    return 1e-9 * (double)elapsed;
}

static double time_load(const char *path, kiln_type type)
{
    const uint64_t start = kiln_clock_ns();
    kiln_data data;
    require(kiln_data_file_load(&kiln_disk_files, path, type, &data, NULL) && data.count == count,
            "loading");
    const uint64_t elapsed = kiln_clock_ns() - start;
    kiln_pages_free(data.pages);
    return 1e-9 * (double)elapsed;
}

int main(void)
{
    const char *path = "npy-load.npy"; /* in the build folder, since /tmp may be memory */
    write_file(path);
    double read = INFINITY;
    double load = INFINITY;
    double convert = INFINITY;
    for (int round = 0; round < 3; round++) {
        read = fmin(read, time_read(path));
        load = fmin(load, time_load(path, floats));
        convert = fmin(convert, time_load(path, (kiln_type){KILN_DOUBLE, .components = 1}));
    }
    require(remove(path) == 0, "removing the file");
    printf("plain read       %.3f s\n", read);
    printf("load as float    %.3f s, %.2f times the read\n", load, load / read);
    printf("load as double   %.3f s, %.2f times the read\n", convert, convert / read);
    return 0;
}
