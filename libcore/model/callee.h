/* What "against" and "inputs" name: KERNEL, FILE.cl[:KERNEL] or FILE.py[:FUNCTION]. */
#pragma once

#include <stddef.h>

typedef enum {
    KILN_CALLEE_NONE,
    KILN_CALLEE_KERNEL, /* of the experiment's own source */
    KILN_CALLEE_KERNEL_FILE,
    KILN_CALLEE_PYTHON,
} kiln_callee_kind;

typedef struct {
    kiln_callee_kind kind;
    size_t path_length; /* the text starts with the path, if it has one */
    const char *name;   /* the end of the text; NULL where a file's default is meant */
} kiln_callee;

/* `text` may be NULL. */
kiln_callee kiln_callee_parse(const char *text);
