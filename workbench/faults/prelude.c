#include "workbench/faults/prelude.h"

#include "workbench/cleanup.h"
#include "workbench/faults/log.h"

#include <stdio.h>
#include <sys/mman.h>

static const unsigned char prelude[] = {
#include "prelude.cl.inc"
    0};

static bool write_prelude(int file)
{
    static const struct {
        const char *name;
        int value;
    } constants[] = {
        {"OFFSET_BITS", KILN_OFFSET_BITS},
        {"FIRST_SIGNAL", KILN_FIRST_SIGNAL},
        {"COORDINATE_BITS", KILN_COORDINATE_BITS},
        {"PIXEL_WRITE", KILN_FAULT_PIXEL_WRITE},
        {"PIXEL_READ", KILN_FAULT_PIXEL_READ},
        {"NORMALIZED_INTEGERS", KILN_FAULT_NORMALIZED_INTEGERS},
        {"FILTERED_INTEGERS", KILN_FAULT_FILTERED_INTEGERS},
        {"UNNORMALIZED_REPEAT", KILN_FAULT_UNNORMALIZED_REPEAT},
        {"ZERO_DIVISOR", KILN_FAULT_ZERO_DIVISOR},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        if (dprintf(file, "#define __KILN_%s %d\n", constants[i].name, constants[i].value) < 0)
            return false;
    return dprintf(file, "%s", prelude) >= 0;
}

/* A file in memory, which vanishes with the process however that ends. */
static void *make_variable(void *unused)
{
    (void)unused;
    const int file = memfd_create("kiln-prelude", MFD_CLOEXEC);
    g_autofree char *self = g_file_read_link("/proc/self", NULL);
    if (file < 0 || !self || !write_prelude(file))
        return NULL;
    return g_strdup_printf("OCLGRIND_BUILD_OPTIONS=-include /proc/%s/fd/%d "
                           "-fsanitize=integer-divide-by-zero -fsanitize-minimal-runtime "
                           "-fsanitize-recover=integer-divide-by-zero",
                           self, file);
}

const char *kiln_prelude_variable(void)
{
    static GOnce once = G_ONCE_INIT;
    return kiln_must(g_once(&once, make_variable, NULL));
}
