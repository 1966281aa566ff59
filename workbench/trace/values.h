/* Bytes of memory as a trace shows them. */
#pragma once

#include "workbench/trace/take.h"

/* "3", or "[1, ?, 3]". `is_set` has a byte for each of `bytes`, or is NULL. */
void kiln_numbers_append(GString *text, kiln_numbers numbers, const uint8_t *bytes,
                         const uint8_t *is_set);
/* "in+12" */
void kiln_pointer_append(GString *text, const kiln_take *take, kiln_address_space space,
                         const uint8_t *bytes);

/* All but its writer. */
kiln_traced_access kiln_take_access(const kiln_take *take, const kiln_event *event,
                                    kiln_pool *pool);
