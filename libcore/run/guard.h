/* Zones of known bytes on both sides of each buffer. A small overrun is otherwise silent. */
#pragma once

#include "run/plan.h"

typedef struct {
    size_t before; /* how many elements before the first one the nearest write lay; 0 for none */
    size_t after;  /* the index of the first element written past the end; 0 for none */
} kiln_trespass;

bool kiln_guards_write(kiln_plan *plan, kiln_error *error);
bool kiln_guards_inspect(kiln_plan *plan, const kiln_array *array, kiln_trespass *trespass,
                         kiln_error *error);
