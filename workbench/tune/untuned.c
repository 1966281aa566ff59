#include "workbench/tune/untuned.h"

#include "base/error.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/bundle/snapshot.h"
#include "workbench/tune/describe.h"
#include "workbench/tune/group_rules.h"
#include "workbench/tune/parameters.h"

#include <math.h>

enum {
    MOST_STAND_INS = 8, /* after so many failures the fault is in the kernel, not in the defines */
    LEAST_LAUNCH_SECONDS = 3,
    SLOWEST_WORTH_WAITING = 20, /* times the untuned launch */
};

static kiln_experiment *given_settings(const kiln_tuning *tuning)
{
    kiln_experiment *settings = kiln_must(kiln_experiment_new());
    for (size_t i = 0; i < tuning->space.define_count; i++) {
        const char *name = tuning->space.axes[i].name;
        kiln_experiment_put(settings, KILN_KEY_DEFINE, name,
                            kiln_experiment_text(tuning->experiment, KILN_KEY_DEFINE, name), NULL);
    }
    return settings;
}

/* Takes over `settings`. True when they serve as the untuned ones. */
static bool try_as_untuned(kiln_tuner *tuner, kiln_experiment *settings)
{
    g_auto(kiln_task) task = kiln_tuner_task(tuner, KILN_JOB_BASELINE, settings);
    kiln_job_run(tuner->job, &task);
    kiln_candidate *candidate =
        kiln_tuning_add(tuner->tuning, settings, g_steal_pointer(&task.result));
    candidate->seconds = task.seconds;
    if (!kiln_status_is_success(candidate->result->status))
        return false;
    if (candidate->result->status == KILN_RAN)
        candidate->compared = KILN_COMPARED_NOTHING;
    tuner->tuning->untuned = candidate;
    return true;
}

static bool was_tried(const kiln_tuner *tuner, size_t cell)
{
    const kiln_candidate *given = tuner->tuning->candidates->pdata[0];
    const kiln_point point = kiln_tuner_locate(tuner, given->settings, given->result->range.local);
    size_t given_cell = 0;
    return kiln_space_cell(&tuner->tuning->space, &point, &given_cell) && given_cell == cell;
}

/* The first, and others that are far apart: neighbours share all but their last define. */
static void try_stand_ins(kiln_tuner *tuner, const GArray *cells)
{
    kiln_tuning *tuning = tuner->tuning;
    const size_t count = MIN(cells->len, MOST_STAND_INS);
    for (size_t i = 0; i < count && !tuning->untuned && !kiln_job_is_stopped(tuner->job) &&
                       (i == 0 || kiln_job_seconds_left(tuner->job) > 0);
         i++) {
        const size_t cell = g_array_index(cells, size_t, i * (cells->len - 1) / MAX(count - 1, 1));
        if (!was_tried(tuner, cell))
            try_as_untuned(tuner, kiln_space_settings(&tuning->space, cell));
    }
}

static bool lacks_a_define(const kiln_tuner *tuner)
{
    const kiln_space *space = &tuner->tuning->space;
    for (size_t i = 0; i < space->define_count; i++)
        if (!kiln_tuner_untuned_value(tuner, space->axes[i].name))
            return true;
    return false;
}

/* A kernel may need its defines to build at all. Values that work then stand in. */
static bool find_stand_in(kiln_tuner *tuner, const kiln_candidate *given, kiln_error *error)
{
    kiln_tuning *tuning = tuner->tuning;
    const kiln_status status = given->result->status;
    if (tuning->space.define_count == 0 || status == KILN_NO_DEVICE)
        return true;
    const bool lacked_defines =
        lacks_a_define(tuner) && (status == KILN_BUILD_FAILED || status == KILN_REFUSED);
    g_auto(kiln_region) region = {0};
    if (!kiln_tuner_find_region(tuner, given->result, &region, error))
        return false;
    try_stand_ins(tuner, region.cells);
    if (lacked_defines && tuning->candidates->len > 1)
        g_ptr_array_remove_index(tuning->candidates, 0);
    g_autofree char *words = tuning->untuned ? kiln_settings_text(tuning->untuned->settings) : NULL;
    if (words)
        kiln_tuning_add_note(tuning, "The experiment %s, so %s counts as untuned.",
                             lacked_defines ? "needs its defines" : "fails as it was given", words);
    return true;
}

/* Only a run tells which source a sample takes on this device and at this size. */
static bool find_untuned(kiln_tuner *tuner, kiln_error *error)
{
    kiln_tuning *tuning = tuner->tuning;
    const bool works = try_as_untuned(tuner, given_settings(tuning));
    kiln_candidate *given = tuning->candidates->pdata[0];
    tuner->declared = kiln_declared_read(&kiln_result_snapshot(given->result)->source);
    if (tuning->space.define_count == 0 && !kiln_tuner_adopt_declared(tuner, error))
        return false;
    kiln_experiment_free(given->settings);
    given->settings = given_settings(tuning);
    return works || find_stand_in(tuner, given, error);
}

static kiln_result *inspect_untuned(const kiln_tuner *tuner)
{
    g_auto(kiln_task) task =
        kiln_tuner_task(tuner, KILN_JOB_INSPECT, tuner->tuning->untuned->settings);
    kiln_job_run(tuner->job, &task);
    return g_steal_pointer(&task.result);
}

static bool same_arrays(const kiln_result *a, const kiln_result *b)
{
    bool same = a->argument_count == b->argument_count && a->status == b->status &&
                memcmp(&a->range, &b->range, sizeof a->range) == 0;
    for (size_t i = 0; same && i < a->argument_count; i++)
        same = a->arguments[i].count == b->arguments[i].count;
    return same;
}

/* A guessed size can follow the work-group or a define, and all must solve the same problem. */
static void pin_guesses(kiln_tuner *tuner, const kiln_result *plan)
{
    kiln_experiment *experiment = tuner->tuning->experiment;
    const kiln_candidate *untuned = tuner->tuning->untuned;
    const kiln_guess *slack = kiln_result_guess(untuned->result, "slack");
    if (slack)
        kiln_experiment_put(experiment, KILN_KEY_SLACK, NULL, slack->value, NULL);
    const kiln_guess *size = kiln_result_guess(untuned->result, "size");
    if (!size)
        return;
    kiln_experiment_put(experiment, KILN_KEY_SIZE, NULL, size->value, NULL);
    g_autoptr(kiln_result) pinned = inspect_untuned(tuner);
    if (!same_arrays(plan, pinned)) /* the guess was a shape, which one size cannot give */
        kiln_experiment_drop(experiment, KILN_KEY_SIZE);
}

/* The earlier runs took their places when the space had no work-groups yet. */
static void place_among_work_groups(const kiln_tuner *tuner)
{
    kiln_tuning *tuning = tuner->tuning;
    for (guint i = 0; i < tuning->candidates->len; i++) {
        kiln_candidate *candidate = tuning->candidates->pdata[i];
        const size_t *local = candidate->result->range.local;
        candidate->point = kiln_tuner_locate(tuner, candidate->settings, local);
        if (tuning->space.work_groups)
            kiln_experiment_put(candidate->settings, KILN_KEY_LOCAL, NULL,
                                kiln_experiment_text(tuning->experiment, KILN_KEY_LOCAL, NULL),
                                NULL);
    }
}

/* A driver may compile inside the first launch, so the limit covers the whole untuned run. */
static void set_launch_limit(kiln_tuner *tuner)
{
    const kiln_candidate *untuned = tuner->tuning->untuned;
    if (!kiln_experiment_text(tuner->tuning->experiment, KILN_KEY_TIMEOUT, NULL))
        tuner->launch_seconds =
            ceil(fmax(LEAST_LAUNCH_SECONDS, 2 * untuned->seconds) +
                 SLOWEST_WORTH_WAITING * fmax(untuned->result->time_ns.kernel, 0) / 1e9);
}

/* An output that differs from its own last run would make every candidate look wrong. */
static void check_repeatable(kiln_tuner *tuner)
{
    kiln_candidate *untuned = (kiln_candidate *)tuner->tuning->untuned;
    if (untuned->compared == KILN_COMPARED_REFERENCE)
        return;
    g_autoptr(kiln_result) again =
        kiln_tuner_run_candidate(tuner, untuned->settings, &untuned->seconds);
    if (again->status == KILN_CANCELLED)
        return;
    if (kiln_status_is_mismatch(again->status))
        again->message = kiln_pool_print(
            kiln_result_pool(again),
            "The untuned output changes from run to run, so it cannot judge others. Look for a "
            "race with “kiln check”, or give a reference or a tolerance. %s",
            again->message);
    kiln_candidate_set_result(untuned, g_steal_pointer(&again));
}

bool kiln_tuner_run_untuned(kiln_tuner *tuner, kiln_error *error)
{
    if (!find_untuned(tuner, error))
        return false;
    if (!tuner->tuning->untuned)
        return true;
    g_autoptr(kiln_result) plan = inspect_untuned(tuner);
    if (plan->status == KILN_BUILT) {
        pin_guesses(tuner, plan);
        kiln_group_rules rules;
        if (kiln_group_rules_find(tuner->tuning, plan, &rules))
            kiln_space_add_work_groups(&tuner->tuning->space, &rules);
    }
    place_among_work_groups(tuner);
    set_launch_limit(tuner);
    check_repeatable(tuner);
    return true;
}
