/* Profiles and traces as pictures. As in charts.h, none gives NULL, and a plot keeps no pointer to
 * what it was made from. A picture's subtitle is its point, such as "✗ 32-way bank conflict". */
#pragma once

#include "workbench/inside/costs.h"
#include "workbench/inside/trace.h"
#include "workbench/plot/plot.h"

/* A warp's work-items against the sectors or banks that they touch in one of the access's examples.
 * `tag` is a run's name for the title, or NULL. */
kiln_plot *kiln_chart_request(const kiln_costs *costs, const kiln_access_cost *access,
                              size_t example, const char *tag);

/* For each of these kiln_result pointers, the worst request of its main access, or of the dearest
 * on the line or to the array that `which` names. Several become panels. `tags` is as in charts.h.
 */
kiln_plot *kiln_chart_requests(const GPtrArray *profiles, const char *const *tags,
                               const char *which);

/* The first finding's, else the dearest; NULL if the kernel touches no memory. */
const kiln_access_cost *kiln_costs_main_access(const kiln_costs *costs);
/* The dearest that the finding is about, or NULL. With no finding, the dearest of all. */
const kiln_access_cost *kiln_finding_access(const kiln_costs *costs,
                                            const kiln_cost_finding *finding);
/* The first of those that waste most. */
size_t kiln_access_worst_example(const kiln_access_cost *access);

/* One of the trace's `locals` as the first `phases` phases leave it: 0 is before any barrier. */
kiln_plot *kiln_chart_local_memory(const kiln_trace *trace, size_t array, size_t phases);
