/* The way on to the driver. Each OpenCL function here serves both as the loader's layer and, where
 * the loader ignores layers, as a preloaded stand-in for the loader's own. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

const cl_icd_dispatch *kiln_next(void);

/* Calls the driver, unseen. */
#define NEXT(name) kiln_next()->name

/* The layer's own function of that name, or NULL. */
void *kiln_layer_function(const char *name);
/* The C library's dlsym(). */
void *kiln_real_symbol(void *library, const char *name);
