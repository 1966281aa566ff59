/* One array as the judge sees it: what it is held to, and all that was learnt of it. */
#pragma once

#include "execute/guard.h"
#include "judge/reference.h"
#include "judge/rounding.h"

#define KILN_MISMATCHES_LISTED 8

/* How often something was seen, and where first. */
typedef struct {
    size_t count;
    size_t first;
} kiln_sightings;

/* What one pass over the array counts. Indices count components. */
typedef struct {
    bool changed;
    size_t first_changed;
    double sum;          /* of what was written */
    double absolute_sum; /* only where a sum may be compared */
    double square_sum;   /* likewise */
    size_t nans;
    size_t infinities;
    kiln_sightings new_non_finite; /* where the array was finite before, and no reference agrees */
    kiln_sightings unwritten;
    bool expects_non_finite;
    size_t mismatches;
    size_t missing; /* of those: never written, */
    size_t surplus; /* and never written by the reference kernel */
    size_t mismatch_at[KILN_MISMATCHES_LISTED];
    double largest_error;
    double largest_relative_error;
    double largest_expected; /* near the elements that differ */
    uint64_t transfer_ns;
} kiln_census;

typedef struct {
    const kiln_array *array;
    kiln_stored_array *stored;
    size_t count; /* elements: as planned, or up to the last that was written in the slack */
    kiln_reference reference;
    kiln_kept_output recording;         /* of the reference kernel's output */
    const struct kiln_kept_array *kept; /* the baseline's, where that is the yardstick; else NULL */
    kiln_tolerance tolerance;
    unsigned char *differences; /* a kiln_difference for each component, once they were measured */
    kiln_ruling ruling;
    struct {
        bool is_expected;
        double expected;
        size_t terms; /* components, where it is a baseline's */
        kiln_ruling ruling;
    } sum;
    bool is_shuffled; /* it mismatches, but holds the right elements */
    bool reads_junk;  /* it mismatches, and changes with its poison */
    /* A byte or a short can equal the poison by right. These marks say which did in a first run,
     * so that a second run with another poison can tell. */
    unsigned char *suspects;
    kiln_census census;
    kiln_trespass trespass;
    bool is_output;
    bool rounds_in_halves; /* it holds halves, and the source may compute in those */
} kiln_finding;

static inline size_t kiln_finding_components(const kiln_finding *finding)
{
    return finding->count * finding->array->type.components;
}

static inline bool kiln_finding_has_reference(const kiln_finding *finding)
{
    return finding->reference.methods != NULL;
}

/* Whether this is the second run, with another poison. */
static inline bool kiln_finding_is_confirming(const kiln_finding *finding)
{
    return finding->stored->before.byte != finding->array->before.byte;
}
