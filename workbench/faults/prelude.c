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

void kiln_prelude_install(void)
{
    if (!g_getenv(KILN_PRELUDE_VARIABLE))
        return;
    const int file = memfd_create("kiln-prelude", MFD_CLOEXEC);
    g_autofree char *options =
        kiln_must(file < 0 || !write_prelude(file)
                      ? NULL
                      : g_strdup_printf(
                            "-include /proc/self/fd/%d -fsanitize=integer-divide-by-zero "
                            "-fsanitize-minimal-runtime -fsanitize-recover=integer-divide-by-zero",
                            file));
    g_setenv("OCLGRIND_BUILD_OPTIONS", options, TRUE);
}
