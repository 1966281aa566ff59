/* Trying a list of cases, on as many workers as there are, and counting them as one would. */
#pragma once

#include "workbench/stress/stress.h"
#include "workbench/stress/trial.h"

/* A stress that is under way. */
typedef struct {
    kiln_job *job;
    kiln_stress *outcome;
    GPtrArray *notes;
    double fraction; /* of the whole job, where this subject's share starts */
    double share;
    GHashTable *seen; /* the texts of the experiments that were tried */
    GMutex seen_lock;
    kiln_gate *gate; /* or NULL */
} kiln_stress_tally;

/* Takes over `note`. */
void kiln_tally_note(const kiln_stress_tally *tally, char *note);

typedef struct {
    const kiln_case *cases;
    size_t count;
    double from; /* of the subject's share */
    double to;
} kiln_cases;

/* Up to the first that fails, which `failure` then gets. Gives the seconds that the last one took
 * if it held, 0 if it was tried before, and else infinity. */
double kiln_tally_cases(kiln_stress_tally *tally, kiln_subject *subject, kiln_cases list,
                        kiln_trial *failure);
