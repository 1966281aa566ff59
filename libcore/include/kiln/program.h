/* Building OpenCL C, and finding its kernels. A program is the caller's to free, and owns its
 * kernels. They are for one thread at a time, along with their context. */
#ifndef KILN_PROGRAM_H
#define KILN_PROGRAM_H

#include <kiln/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_program kiln_program;
typedef struct kiln_kernel kiln_kernel;

typedef struct kiln_build_options {
    const char *options; /* for the compiler, such as "-D TILE=16 -cl-mad-enable" */
    const char *path;    /* the source's file: names it in the log; #include looks beside it */
    const char *const *include_folders; /* ends with NULL; names may hold spaces */
} kiln_build_options;

/* Builds `source`, or the file at options->path when `source` is NULL. `options` may be NULL.
 * Kiln reads the headers and hands them to the compiler. It looks beside the file that includes
 * one, in the folders of -I and `include_folders`, beside the source, and in the current folder.
 * Unless `log` is NULL it gets the compiler's whole log, on success too, to release with free();
 * it gets NULL when the compiler never ran. A rejected source is KILN_BUILD_FAILED. */
kiln_program *kiln_program_build(kiln_context *context, const char *source,
                                 const kiln_build_options *options, char **log, kiln_error *error);
void kiln_program_free(kiln_program *program);

/* The kernel called `name`, or the only kernel when `name` is NULL. It belongs to the program. */
kiln_kernel *kiln_program_kernel(kiln_program *program, const char *name, kiln_error *error);

/* The cl_program and cl_kernel, borrowed. */
struct _cl_program *kiln_program_cl_program(const kiln_program *program);
struct _cl_kernel *kiln_kernel_cl_kernel(const kiln_kernel *kernel);

#ifdef __cplusplus
}
#endif

#endif
