/* Which argument of one side is which of the other. The follower's arrays take the leader's names,
 * through "bind", and so get the same random numbers. Its scalars keep their own. */
#pragma once

#include "model/result.h"
#include "workbench/cleanup.h"

/* Each maps a name that a side does not use to the one that it does. */
typedef struct {
    GHashTable *for_leader;
    GHashTable *for_follower;
    GString *guessed; /* the pairs whose names differ, as "x is a, y is b" */
} kiln_names;

/* Its kiln_arguments, without local memory and structs' fields. */
GPtrArray *kiln_list_pairable(const kiln_result *result);

static inline bool kiln_result_only_reads(const kiln_result *result, const char *argument)
{
    const kiln_parameter_facts *facts = kiln_result_parameter(result, argument);
    return facts && facts->is_read_only;
}

/* By name, and what is left by kind and order. The results need only have arguments. */
kiln_names kiln_names_pair(const kiln_result *leader, const kiln_result *follower);
/* New names for the follower's arrays that are named like a scalar of the leader's, and the other
 * way round. Each is its partner's, if it has one. */
GHashTable *kiln_names_for_clashes(const kiln_result *leader, const kiln_result *follower);
void kiln_names_clear(kiln_names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_names, kiln_names_clear)
