/* The OpenCL API as this folder uses it. No other folder includes this. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "base/error.h"

static inline bool kiln_cl_ok(cl_int code, const char *action, kiln_error *error)
{
    return code == CL_SUCCESS || kiln_fail_cl(error, code, action);
}
