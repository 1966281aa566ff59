/* A finding's numbers, gathered for rounding.h. */
#pragma once

#include "judge/finding.h"

typedef struct {
    kiln_finding *finding;
    bool is_sum;
    kiln_evidence evidence;
    void *pages;
} kiln_dispute;

/* Whether its elements, or its sum, differ by more than is allowed without measuring. */
bool kiln_finding_is_disputed(const kiln_finding *finding, bool is_sum);

/* Whether most of a large array is grossly off a formula or data. */
bool kiln_finding_is_plainly_wrong(const kiln_finding *finding);

/* False when there is no memory for it. Clear it either way. */
bool kiln_dispute_open(kiln_dispute *dispute, kiln_finding *finding, bool is_sum,
                       kiln_error *error);
void kiln_dispute_clear(kiln_dispute *dispute);
