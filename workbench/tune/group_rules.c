#include "workbench/tune/group_rules.h"

#include "base/formula.h"
#include "base/size.h"
#include "model/experiment.h"
#include "workbench/bundle/forms.h"

static bool is_launched(const kiln_experiment *experiment, const kiln_result *plan,
                        const char *kernel)
{
    const kiln_form *form = kiln_result_form(plan);
    if (!form)
        return kiln_formula_mentions(plan->kernel, kernel);
    const char *chosen = kiln_experiment_text(experiment, KILN_KEY_KERNEL, NULL);
    if (chosen && !form->steps[1].kernel)
        return strcmp(chosen, kernel) == 0;
    for (size_t i = 0; i < KILN_MAX_SAMPLE_STEPS; i++)
        if (g_strcmp0(form->steps[i].kernel, kernel) == 0)
            return true;
    return false;
}

const char *kiln_first_step_setting(const kiln_experiment *experiment, kiln_key key)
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
    const char *global = kiln_first_step_setting(tuning->experiment, KILN_KEY_GLOBAL);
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

bool kiln_group_rules_find(kiln_tuning *tuning, const kiln_result *plan, kiln_group_rules *rules)
{
    *rules = (kiln_group_rules){.largest = plan->device.largest_work_group};
    memcpy(rules->range, plan->range.global, sizeof rules->range);
    memcpy(rules->longest, plan->device.largest_work_items, sizeof rules->longest);
    if (!may_search_work_groups(tuning))
        return false;
    for (size_t i = 0; i < plan->kernel_count; i++) {
        const kiln_kernel_summary *kernel = &plan->kernels[i];
        if (!is_launched(tuning->experiment, plan, kernel->name))
            continue;
        if (kernel->required_work_group[0]) {
            kiln_tuning_add_note(tuning, "%s declares its work-group, so it was not searched.",
                                 kernel->name);
            return false;
        }
        rules->largest = MIN(rules->largest, MAX(kernel->largest_work_group, 1));
        rules->multiple = MAX(rules->multiple, kernel->work_group_multiple);
    }
    choose_sides(tuning, plan->n, rules);
    return true;
}
