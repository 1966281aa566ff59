#include "workbench/data/raw.h"

#include "base/host.h"
#include "tests/support/assertions.h"

typedef struct {
    const char *name, *type, *bytes;
    size_t size;
    const char *caveat; /* a part of it; NULL for none */
} raw_file;

#define BYTES(text) text, sizeof(text) - 1

static bool take(const raw_file *file, kiln_data *data, kiln_error *error)
{
    kiln_type type;
    g_assert_true(kiln_type_parse(file->type, &type));
    char *pages = memcpy(kiln_pages_new(file->size, error), file->bytes, file->size);
    return kiln_raw_take(file->name, pages, file->size, type, data, error);
}

static void test_caveats(void)
{
    static const raw_file files[] = {
        {"a.dat", "double", BYTES("0.0 1.0\n4.0 5.0\n"), "like text"},
        {"a.bin", "float", BYTES("x;y\r\n1,5;2,5"), "like text"},
        {"a", "uchar", BYTES("1\n2\n"), "like text"},
        {"a.log", "int", BYTES("a,1\nb,2\n"), "like text"},
        {"a.dat", "ushort", BYTES("\377\3761\0 \0002\0\n\0"), "UTF-16"},
        {"a.csv.gz", "uchar", BYTES("\37\213\10\0\0\0\0\0"), "gzip"},
        {"a.dat", "float", BYTES("PK\3\4\0\0\0\0"), "compressed"},
        {"a.pgm", "uchar", BYTES("P5\n# made\n2 1\n255\n\1\2"), "PNM"},
        {"a.pgm", "uchar", BYTES("P2 2 1 255 1 2\n"), "PNM"},
        {"a.dat", "float", BYTES("\223NUMPY\1\0"), ".npy"},
        {"a.bin", "uchar", BYTES("1 2\n3 4\n"), NULL},
        {"a.dat", "uchar", BYTES("Hello World!\n"), NULL},
        {"a.dat", "uchar", BYTES("P5P5P5P5"), NULL},
        {"a.dat", "float", BYTES("333?333?"), NULL},   /* 0.7 */
        {"a.dat", "float", BYTES("q=\n?q=\n?"), NULL}, /* 0.54 */
        {"a.dat", "int", BYTES("1\0\0\0\n\0\0\0"), NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        kiln_error error;
        kiln_data data;
        assert_ok(take(&files[i], &data, &error));
        assert_same_bytes(data.values, files[i].bytes, files[i].size);
        if (files[i].caveat)
            assert_contains(data.caveat ? data.caveat : "", files[i].caveat);
        else
            g_assert_cmpstr(data.caveat, ==, NULL);
        kiln_pages_free(data.pages);
    }
}

static void test_a_refusal_names_the_format(void)
{
    kiln_error error;
    kiln_data data;
    assert_refused(take(&(raw_file){"a.dat", "double", BYTES("1 2 3\n"), NULL}, &data, &error),
                   "like text");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/raw/caveats", test_caveats);
    g_test_add_func("/raw/a-refusal-names-the-format", test_a_refusal_names_the_format);
    return g_test_run();
}
