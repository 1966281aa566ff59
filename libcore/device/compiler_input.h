/* What a driver is given of a source. Drivers must not search for headers: they would read the
 * files again, PoCL starts in the current folder, and a space in -I fails on it and crashes
 * Oclgrind and rusticl. So each header becomes a file in memory, which its #include names by
 * descriptor. These belong to one build, and vanish with the process however that ends. */
#pragma once

#include "source/source.h"

typedef struct {
    const char *text; /* of the main file */
    kiln_pool pool;
    struct kiln_memory_file *files; /* the headers first */
    size_t file_count;
    bool in_double;
} kiln_compiler_input;

/* `appendix` follows the main file; see source/widen.h for `in_double`. Close the input even after
 * a failure. */
bool kiln_compiler_input_open(kiln_compiler_input *input, const kiln_source *source,
                              const char *appendix, bool in_double, kiln_error *error);
void kiln_compiler_input_close(kiln_compiler_input *input);

/* Oclgrind's compiler ignores #line in its messages. This gives the log as others would have. */
const char *kiln_compiler_input_relabel(kiln_compiler_input *input, const char *log);
