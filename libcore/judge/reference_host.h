/* The plan's host function as a reference, computed for the stretch that is being looked at. One
 * call gives all its outputs, so their references share this. */
#pragma once

#include "execute/execution.h"
#include "judge/reference.h"

typedef struct {
    const kiln_execution *execution;
    kiln_host_job job;
    void *inputs[KILN_MAX_SAMPLE_ARGUMENTS];
    size_t capacity; /* components in each array of an element-wise function */
    size_t first;
    size_t count;
    bool is_timed;
    double elapsed_ns; /* one launch's work so far; NaN until it has run */
    kiln_data_facts survey;
} kiln_host_run;

kiln_host_run kiln_host_run_make(const kiln_execution *execution);
void kiln_host_run_clear(kiln_host_run *host);

kiln_reference kiln_reference_host(const kiln_array *array, kiln_host_run *host);
