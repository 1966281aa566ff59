/* Zones of known bytes on both sides of each buffer. */
#pragma once

#include "execute/execution.h"

typedef struct {
    size_t before; /* how many elements before the first one the nearest write lay; 0 for none */
    size_t after;  /* the index of the first element written past the end; 0 for none */
} kiln_trespass;

/* Both leave out a far zone that lies beyond unfilled slack. */
bool kiln_guards_write(const kiln_stored_array *stored, kiln_error *error);
bool kiln_guards_inspect(const kiln_stored_array *stored, kiln_trespass *trespass,
                         kiln_error *error);
