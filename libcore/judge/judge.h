/* After the last run: what changed, and whether it is right. */
#pragma once

#include "execute/rerun.h"
#include "judge/finding.h"
#include "judge/reference_host.h"

typedef struct {
    kiln_execution *execution; /* borrowed */
    kiln_host_run host;
    kiln_runnable recorder;    /* what made the recorded references, if there are any */
    size_t reference_launches; /* that the reference kernel took; 0 when they say nothing */
    kiln_finding findings[];   /* one for each of the plan's arrays */
} kiln_judge;

kiln_judge *kiln_judge_new(kiln_execution *execution, kiln_error *error);
void kiln_judge_free(kiln_judge *judge);

/* Runs the reference kernel, records its outputs, and refills the arrays. */
bool kiln_judge_run_reference(kiln_judge *judge, kiln_result *result, kiln_error *error);

/* Completes the findings. It may run the kernels again. */
bool kiln_judge_examine(kiln_judge *judge, kiln_error *error);
