/* A built program and its kernels, as the driver describes them. */
#pragma once

#include "model/outline.h"
#include "model/source.h"

#include <kiln/result.h>

typedef struct {
    const char *name;
    const char *type_name; /* as declared, without qualifiers or stars */
    kiln_parameter_kind kind;
    bool read_only;  /* const, constant, or a read_only image */
    bool write_only; /* a write_only image */
    bool foreign;    /* a pipe or a queue, which OpenCL 1.2 cannot make */
    kiln_type type;  /* of an element; no components until kiln_kernel_resolve_types() */
} kiln_parameter;

struct kiln_kernel {
    kiln_program *program;
    struct _cl_kernel *handle;
    kiln_kernel_summary summary;
    kiln_parameter *parameters;
    size_t parameter_count;
    bool renamed;   /* the driver knows it as KILN_POCL_PREFIX and its name */
    bool described; /* false when the driver keeps no information on arguments */
};

struct kiln_program {
    size_t references;
    kiln_context *context;
    struct _cl_program *handle;
    kiln_pool pool;
    kiln_source source;
    kiln_outline *outline;
    const char *log;
    kiln_kernel *kernels;
    size_t kernel_count;
};

/* A program in two steps, so that its source and log can be read after a failed build. `name`
 * stands in for a missing path. */
kiln_program *kiln_program_prepare(kiln_context *context, const char *source, const char *name,
                                   const kiln_build_options *options, kiln_error *error);

/* Compiles *program, or exchanges it for an identical one that the context built earlier. */
bool kiln_program_compile_cached(kiln_program **program, kiln_error *error);

/* The driver's own form of a built program; release it with free(). */
unsigned char *kiln_program_binary(const kiln_program *program, size_t *size, kiln_error *error);

/* Asks the driver about every kernel of a program that was just built. */
bool kiln_program_describe_kernels(kiln_program *program, kiln_error *error);

/* Gives every parameter its element type, asking the device about typedefs and structs. */
bool kiln_kernel_resolve_types(kiln_kernel *kernel, kiln_error *error);
