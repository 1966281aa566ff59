/* What a trace is after, made exact against a plan. */
#pragma once

#include "workbench/inside/trace.h"
#include "workbench/simulation/simulation.h"

typedef struct {
    const kiln_array *array; /* with a buffer; NULL where a work-item is asked for */
    size_t index;
    size_t from, to;  /* bytes within the element */
    const char *name; /* "out[5]" */

    const kiln_step *step; /* of that work-item */
    size_t launch;
    size_t place[3]; /* without the range's offset */
} kiln_quarry;

bool kiln_quarry_find(const kiln_plan *plan, const kiln_trace_request *request, kiln_pool *pool,
                      kiln_quarry *quarry, kiln_error *error);

/* Whether the running kernel's `array` stands for the quarry's. */
bool kiln_quarry_is_in(const kiln_quarry *quarry, const kiln_array *array, const kiln_plan *plan,
                       size_t launch);
bool kiln_quarry_may_be_written(const kiln_quarry *quarry, const kiln_step *step, size_t launch);

/* The work-item with the element's own index, if the running kernel has about one for each. */
bool kiln_quarry_guess(const kiln_quarry *quarry, const kiln_simulation *simulation,
                       size_t place[3]);
