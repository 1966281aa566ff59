/* Looking inside a kernel: profiles and traces, which Oclgrind runs with Kiln's recorder. Calls
 * block. The experiment's device does not matter, and its variant is not "all". */
#pragma once

#include "workbench/check/simulator.h"
#include "workbench/inside/costs.h"
#include "workbench/inside/trace.h"

/* NULL when both are here or on `machine`; else what to install, in a sentence or two. */
const char *kiln_recorder_absence(kiln_machine *machine);

/* For any number of profiles and traces, and for nothing else. A second of the same source is
 * quicker. In the recorder's absence, the results below tell of that. */
kiln_client *kiln_recorder_client_new(kiln_machine *machine);

/* See kiln_result_costs(), which is NULL after a failure. A limit that is passed is KILN_WRONG,
 * with the costs. */
kiln_result *kiln_take_profile(kiln_client *recorder, const kiln_experiment *experiment,
                               const kiln_watch *watch);
/* See kiln_result_trace(). */
kiln_result *kiln_take_trace(kiln_client *recorder, const kiln_experiment *experiment,
                             const kiln_trace_request *request, const kiln_watch *watch);

/* The experiment as that run of it was: with the same form of a sample, and the guesses that
 * worked. */
kiln_experiment *kiln_experiment_as_run(const kiln_experiment *experiment, const kiln_result *run);

/* An assignment's limits are for marking, which does without them where nothing can profile. */
bool kiln_limits_are_waived(kiln_machine *machine, const kiln_experiment *experiment);
/* If the run was a success and the experiment has limits, it is profiled and held to them. */
void kiln_hold_to_limits(kiln_machine *machine, const kiln_experiment *experiment, kiln_result *run,
                         const kiln_watch *watch);

/* Whether it was timed, but its experiment states no bytes or no FLOPs. */
bool kiln_result_lacks_work(const kiln_result *run);
/* Fills those in from a profile, which this takes, so that the run has its place on the roofline.
 */
void kiln_result_count_work(kiln_machine *machine, const kiln_experiment *experiment,
                            kiln_result *run, const kiln_watch *watch);
