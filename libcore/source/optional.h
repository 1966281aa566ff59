/* The built-in names that not every device, or not every version of OpenCL C, has. */
#pragma once

#include "source/token.h"

typedef struct {
    const char *what;      /* completes "has no ..." */
    const char *abilities; /* any of these brings them; NULL when the language alone does */
    bool after_1_2;
    const char *functions; /* patterns, with spaces between them */
    const char *words;     /* likewise, for types and constants */
} kiln_optional;

/* NULL for any other name. */
const kiln_optional *kiln_optional_find(kiln_token name, bool is_called);
