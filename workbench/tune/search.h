/* The order in which cells are tried, so that stopping at any point leaves a good answer: steps
 * from the best so far, mixed with cells spread over the whole space. Given time, it offers each
 * cell once. The same answers lead to the same order. */
#pragma once

#include "workbench/tune/space.h"

typedef struct kiln_search kiln_search;

/* It borrows the space. */
kiln_search *kiln_search_new(const kiln_space *space);
void kiln_search_free(kiln_search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_search, kiln_search_free)

/* `best` may be NULL. False when no cell is left. */
bool kiln_search_next(kiln_search *search, const kiln_point *best, size_t *cell);

/* Never offers this cell, or any that has the same defines. */
void kiln_search_skip(kiln_search *search, size_t cell);
void kiln_search_skip_defines(kiln_search *search, size_t cell);

/* Offers the other cells with the same defines only when nothing else is left. */
void kiln_search_postpone_defines(kiln_search *search, size_t cell);

/* The cells that were neither offered nor skipped. */
size_t kiln_search_left(const kiln_search *search);
