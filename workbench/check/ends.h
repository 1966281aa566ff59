/* A large launch whose numbers and data are all fixed, as a captured one's are, cannot shrink and
 * stay itself. The checker then runs its first and last work-groups, where the edges are. */
#pragma once

#include "workbench/client/client.h"

/* The experiment to run in that way; NULL for one that can be scaled, or is small enough. */
kiln_experiment *kiln_experiment_for_ends(kiln_client *client, const kiln_experiment *asked,
                                          size_t most_work_items, const kiln_watch *watch);
