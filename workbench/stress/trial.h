/* Running one case, and deciding whether it counts. */
#pragma once

#include "workbench/stress/case.h"

typedef enum {
    KILN_TRIAL_SKIPPED, /* it broke an assumption, the reference was unsound on it, or time was up
                         */
    KILN_TRIAL_HELD,
    KILN_TRIAL_FAILED,
} kiln_trial_outcome;

typedef struct {
    kiln_trial_outcome outcome;
    kiln_case tried; /* with the sizes that the user's formulas and assumptions allowed */
    kiln_experiment *experiment;
    kiln_result *result; /* NULL when nothing ran */
    double seconds;
} kiln_trial;

kiln_trial kiln_trial_run(kiln_subject *subject, kiln_case wanted);
/* The same, after kiln_case_allow() has given `plan`. */
kiln_trial kiln_trial_run_allowed(kiln_subject *subject, kiln_case allowed,
                                  const kiln_result *plan);
void kiln_trial_clear(kiln_trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_trial, kiln_trial_clear)

/* Whether the result shows a fault of the kernel's. */
bool kiln_result_blames_kernel(const kiln_result *result);

/* The checker's verdict on the reference kernel alone, or without one on the kernel. */
kiln_status kiln_trial_check_reference(kiln_subject *subject, const kiln_case *tried);
