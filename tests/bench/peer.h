/* What the benchmarks that call OpenCL directly share. They need neither GLib nor GTK. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool ok, const char *what)
{
    if (!ok) {
        (void)fprintf(stderr, "Failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

#define CL(call) require((call) == CL_SUCCESS, #call)
