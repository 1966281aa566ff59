/* Before the search: the untuned run, and what it says about the space. */
#include "base/error.h"
#include "base/formula.h"
#include "base/size.h"
#include "model/experiment.h"
#include "model/result.h"
#include "plan/origin.h"
#include "samples/catalog.h"
#include "workbench/tune/describe.h"
#include "workbench/tune/trial.h"

#include <math.h>

enum {
    MOST_STAND_INS = 8, /* after so many failures the fault is in the kernel, not in the defines */
    LEAST_PATIENCE_SECONDS = 3,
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
    const double start = kiln_tuner_elapsed(tuner);
    kiln_candidate *candidate =
        kiln_tuning_add(tuner->tuning, settings, kiln_tuner_run_baseline(tuner, settings));
    candidate->seconds = kiln_tuner_elapsed(tuner) - start;
    if (!kiln_status_is_success(candidate->result->status))
        return false;
    if (candidate->result->status == KILN_RAN)
        candidate->compared = KILN_COMPARED_NOTHING;
    tuner->tuning->untuned = candidate;
    return true;
}

static bool was_tried(const kiln_tuning *tuning, size_t cell)
{
    const kiln_candidate *first = tuning->candidates->pdata[0];
    size_t first_cell = 0;
    return kiln_space_cell(&tuning->space, &first->point, &first_cell) && first_cell == cell;
}

/* A kernel may need its defines to build at all. The first values that work then stand in. */
static bool find_untuned(kiln_tuner *tuner)
{
    kiln_tuning *tuning = tuner->tuning;
    if (try_as_untuned(tuner, given_settings(tuning)))
        return true;
    const kiln_candidate *given = tuning->candidates->pdata[0];
    const kiln_status status = given->result->status;
    if (tuning->space.define_count == 0 || status == KILN_NO_DEVICE)
        return false;
    const bool lacked_defines = given->settings->setting_count < tuning->space.define_count &&
                                (status == KILN_BUILD_FAILED || status == KILN_REFUSED);
    const size_t count = MIN(kiln_space_combinations(&tuning->space), MOST_STAND_INS);
    for (size_t cell = 0; cell < count && !tuning->untuned && !kiln_tuner_is_stopped(tuner) &&
                          (cell == 0 || kiln_tuner_seconds_left(tuner) > 0);
         cell++)
        if (!was_tried(tuning, cell))
            try_as_untuned(tuner, kiln_space_settings(&tuning->space, cell));
    if (lacked_defines && tuning->candidates->len > 1)
        g_ptr_array_remove_index(tuning->candidates, 0);
    if (!tuning->untuned)
        return false;
    g_autofree char *words = kiln_settings_text(tuning->untuned->settings);
    kiln_tuning_add_note(tuning, "The experiment %s, so %s counts as untuned.",
                         lacked_defines ? "needs its defines" : "fails as it was given", words);
    return true;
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
    g_autoptr(kiln_result) pinned = kiln_tuner_inspect(tuner, untuned->settings);
    if (!same_arrays(plan, pinned)) /* the guess was a shape, which one size cannot give */
        kiln_experiment_drop(experiment, KILN_KEY_SIZE);
}

static bool is_launched(const kiln_experiment *experiment, const kiln_result *plan,
                        const char *kernel)
{
    const kiln_sample *sample = kiln_origin_sample(experiment);
    if (!sample)
        return kiln_formula_mentions(plan->kernel, kernel);
    const kiln_variant *variant = kiln_variant_choose(
        sample, kiln_experiment_text(experiment, KILN_KEY_VARIANT, NULL), &plan->device, NULL);
    const char *chosen = kiln_experiment_text(experiment, KILN_KEY_KERNEL, NULL);
    if (chosen && !variant->steps[1].kernel)
        return strcmp(chosen, kernel) == 0;
    for (size_t i = 0; i < KILN_MAX_SAMPLE_STEPS; i++)
        if (g_strcmp0(variant->steps[i].kernel, kernel) == 0)
            return true;
    return false;
}

static const char *first_step_setting(const kiln_experiment *experiment, kiln_key key)
{
    const char *own =
        experiment->step_count ? kiln_experiment_text(experiment->steps[0], key, NULL) : NULL;
    return own ? own : kiln_experiment_text(experiment, key, NULL);
}

static bool may_search_work_groups(kiln_tuning *tuning)
{
    const kiln_experiment *experiment = tuning->experiment;
    for (size_t i = 0; i < experiment->step_count; i++) {
        if (kiln_experiment_text(experiment->steps[i], KILN_KEY_LOCAL, NULL)) {
            kiln_tuning_add_note(tuning,
                                 "The step %s sets its own work-group, so none were searched.",
                                 experiment->steps[i]->step_name);
            return false;
        }
    }
    const char *local = kiln_experiment_text(experiment, KILN_KEY_LOCAL, NULL);
    double sides[3];
    if (!local || kiln_formula_numbers(local, &(kiln_scope){0}, sides, 3, NULL))
        return true;
    kiln_tuning_add_note(tuning, "The work-group follows the formula %s, so it was not searched.",
                         local);
    return false;
}

static void choose_sides(const kiln_tuning *tuning, size_t n, kiln_group_rules *rules)
{
    const char *global = first_step_setting(tuning->experiment, KILN_KEY_GLOBAL);
    bool follows = !global && kiln_experiment_text(tuning->experiment, KILN_KEY_SAMPLE, NULL);
    for (const char *const *name = (const char *const[]){"lx", "ly", "lz", NULL}; global && *name;
         name++)
        follows |= kiln_formula_mentions(global, *name);
    rules->divisors = !follows;
    rules->powers = follows;
    for (size_t i = 0; global && i < tuning->space.define_count; i++)
        rules->powers |= kiln_formula_mentions(global, tuning->space.axes[i].name);
    for (size_t d = 0; follows && global && d < kiln_shape_rank(rules->range); d++)
        rules->range[d] = MAX(rules->range[d], n); /* "8*lx" says nothing of the problem's size */
}

static void add_work_groups(kiln_tuner *tuner, const kiln_result *plan)
{
    kiln_tuning *tuning = tuner->tuning;
    const kiln_device *device = kiln_client_choose(tuner->client, plan->device.id, NULL, NULL);
    kiln_group_rules rules = {.largest = device->largest_work_group};
    memcpy(rules.range, plan->range.global, sizeof rules.range);
    memcpy(rules.longest, device->largest_work_items, sizeof rules.longest);
    if (!may_search_work_groups(tuning))
        return;
    for (size_t i = 0; i < plan->kernel_count; i++) {
        const kiln_kernel_summary *kernel = &plan->kernels[i];
        if (!is_launched(tuning->experiment, plan, kernel->name))
            continue;
        if (kernel->required_work_group[0]) {
            kiln_tuning_add_note(tuning, "%s declares its work-group, so it was not searched.",
                                 kernel->name);
            return;
        }
        rules.largest = MIN(rules.largest, MAX(kernel->largest_work_group, 1));
        rules.multiple = MAX(rules.multiple, kernel->work_group_multiple);
    }
    choose_sides(tuning, plan->n, &rules);
    kiln_space_add_work_groups(&tuning->space, &rules);
}

/* The earlier runs took their places when the space had no work-groups yet. */
static void relocate(kiln_tuning *tuning)
{
    for (guint i = 0; i < tuning->candidates->len; i++) {
        kiln_candidate *candidate = tuning->candidates->pdata[i];
        const size_t *local = candidate->result->range.local;
        candidate->point = kiln_space_locate(&tuning->space, candidate->settings, local);
        if (tuning->space.work_groups)
            kiln_experiment_put(candidate->settings, KILN_KEY_LOCAL, NULL,
                                kiln_experiment_text(tuning->experiment, KILN_KEY_LOCAL, NULL),
                                NULL);
    }
}

/* A driver may compile inside the first launch, so the patience covers the whole untuned run. */
static void set_patience(kiln_tuner *tuner)
{
    const kiln_candidate *untuned = tuner->tuning->untuned;
    if (!kiln_experiment_text(tuner->tuning->experiment, KILN_KEY_TIMEOUT, NULL))
        tuner->launch_seconds =
            ceil(fmax(LEAST_PATIENCE_SECONDS, 2 * untuned->seconds) +
                 SLOWEST_WORTH_WAITING * fmax(untuned->result->time_ns.kernel, 0) / 1e9);
}

/* An output that differs from its own last run would make every candidate look wrong. */
static bool is_repeatable(kiln_tuner *tuner)
{
    kiln_candidate *untuned = (kiln_candidate *)tuner->tuning->untuned;
    if (untuned->compared == KILN_COMPARED_REFERENCE)
        return true;
    g_autoptr(kiln_result) again = kiln_tuner_run(tuner, untuned->settings, &untuned->seconds);
    if (again->status == KILN_CANCELLED)
        return true;
    if (again->status == KILN_WRONG)
        again->message = kiln_pool_print(
            kiln_result_pool(again),
            "The untuned output changes from run to run, so it cannot judge others. Look for a "
            "race with “kiln check”, or give a reference or a tolerance. %s",
            again->message);
    kiln_candidate_set_result(untuned, g_steal_pointer(&again));
    return kiln_status_is_success(untuned->result->status);
}

bool kiln_tuner_open(kiln_tuner *tuner)
{
    kiln_tuner_announce(tuner, 0, "Running the untuned kernel");
    if (!find_untuned(tuner))
        return false;
    g_autoptr(kiln_result) plan = kiln_tuner_inspect(tuner, tuner->tuning->untuned->settings);
    if (plan->status == KILN_BUILT) {
        pin_guesses(tuner, plan);
        add_work_groups(tuner, plan);
    }
    relocate(tuner->tuning);
    set_patience(tuner);
    return is_repeatable(tuner);
}
