/* An array of structs is judged by its fields, so that padding is never looked at. Its own finding
 * has no reference: it watches the buffer's ends, and sums up the others. */
#pragma once

#include "judge/finding.h"

static inline kiln_finding *kiln_finding_fields(const kiln_finding *whole)
{
    return (kiln_finding *)whole + whole->array->fields_ahead;
}

static inline const kiln_finding *kiln_finding_whole(const kiln_finding *finding)
{
    return finding - finding->array->whole_behind;
}

/* Extends it and its fields to the last element that any of them had written in the slack. */
bool kiln_struct_follow_reach(kiln_finding *whole, kiln_error *error);

/* Whether it has several fields that are outputs, and every number of every field was compared. */
bool kiln_struct_is_checked(const kiln_finding *whole);

/* For one that is checked and has no fault: adds what matched, and raises the status. */
void kiln_struct_describe_match(const kiln_finding *whole, const char *yardstick,
                                const kiln_result *result, kiln_error *outcome);

/* Completes the whole's output from those of its fields, which come just before it. */
void kiln_struct_sum_up(kiln_output *whole, const kiln_output *fields, size_t count);
