/* A built program and its kernels, as the driver describes them. */
#pragma once

#include "source/outline.h"
#include "source/signature.h"
#include "source/source.h"

struct kiln_kernel {
    kiln_program *program;
    struct _cl_kernel *handle;
    kiln_signature *signature;
    kiln_program *shifted; /* owned: see shifted.h. NULL until it is needed */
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
    kiln_signature *signatures; /* of those, in order */
    size_t kernel_count;
    const struct kiln_named_type *types; /* see types.c */
    size_t type_count;
    bool in_double;
    kiln_program *widened; /* owned, once it has been tried; it has no kernels if that failed */
};

/* A program in two steps, so that its source and log can be read after a failed build. */
kiln_program *kiln_program_prepare(kiln_context *context, const kiln_origin *origin,
                                   kiln_error *error);

/* Compiles *program, or exchanges it for an identical one that the context built earlier. */
bool kiln_program_compile_cached(kiln_program **program, kiln_error *error);

/* Builds the same bytes with `appendix` after them. The new program borrows from the old. */
kiln_program *kiln_program_extend(const kiln_program *program, const char *appendix,
                                  kiln_error *error);

/* The same source in double (see source/widen.h), which belongs to `program`. NULL if it does not
 * build. */
kiln_program *kiln_program_widened(kiln_program *program);

/* The driver's own form of a built program; release it with free(). */
unsigned char *kiln_program_binary(const kiln_program *program, size_t *size, kiln_error *error);

/* Asks the driver about every kernel of a program that was just built. */
bool kiln_program_describe_kernels(kiln_program *program, kiln_error *error);

/* The type of that name in the source. False when the compiler knows none. */
bool kiln_program_find_type(kiln_program *program, const char *name, kiln_type *type);

/* Gives every parameter its element type, asking the device about typedefs and structs. */
bool kiln_kernel_resolve_types(kiln_kernel *kernel, kiln_error *error);
