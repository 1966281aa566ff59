/* The work-groups that are worth a try. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t sides[3]; /* up to the first zero */
} kiln_work_group;

typedef struct {
    size_t range[3];   /* its rank is the work-groups' too */
    size_t largest;    /* work-items in one group */
    size_t longest[3]; /* on each side */
    size_t multiple;   /* what the driver prefers the work-items to be a multiple of; may be 0 */
    bool divisors;     /* sides that divide the range */
    bool powers;       /* powers of two, up to the first that covers the range */
} kiln_group_rules;

/* Of kiln_work_group, with the usual ones first. */
GArray *kiln_work_groups_list(const kiln_group_rules *rules, size_t *usual_count);
