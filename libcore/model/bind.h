/* What "bind" names: ARRAY, or ARRAY+F for the array from its element F on. */
#pragma once

#include "model/experiment.h"

typedef struct {
    size_t name_length; /* the text starts with the array's name */
    const char *offset; /* the end of the text, or NULL */
} kiln_bind;

kiln_bind kiln_bind_parse(const char *text);

/* Whether a formula names the array, or a parameter that it is bound to in any step. */
bool kiln_formula_reaches(const kiln_experiment *experiment, const char *formula,
                          const char *array);
