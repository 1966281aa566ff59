#include "workbench/check/ends.h"

#include "base/formula.h"
#include "base/size.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/check/scale.h"
#include "workbench/policy/guesses.h"

static bool is_fixed(const kiln_experiment *experiment)
{
    const char *global = kiln_experiment_text(experiment, KILN_KEY_GLOBAL, NULL);
    return global && kiln_formula_is_constant(global) && experiment->step_count == 0 &&
           !kiln_experiment_text(experiment, KILN_KEY_SIZE, NULL) &&
           !kiln_experiment_text(experiment, KILN_KEY_SAMPLE, NULL);
}

/* Left to itself, Oclgrind makes groups of one. */
static void choose_group(kiln_experiment *experiment, const size_t global[3])
{
    static const size_t most[] = {0, 1024, 32, 8};
    size_t local[3] = {0};
    for (size_t d = 0; d < kiln_shape_rank(global); d++)
        for (size_t side = 1; side <= most[kiln_shape_rank(global)]; side++)
            local[d] = global[d] % side == 0 ? side : local[d];
    kiln_experiment_put_shape(experiment, KILN_KEY_LOCAL, NULL, local);
}

/* Their counts came from the expected data, and most of each will stay unwritten by right. */
static void settle_outputs(kiln_experiment *experiment, const kiln_result *plan)
{
    for (const kiln_argument *each = plan->arguments; each < plan->arguments + plan->argument_count;
         each++) {
        if (each->value || !each->count || kiln_argument_is_field(each) ||
            each->kind == KILN_PARAMETER_LOCAL)
            continue;
        const kiln_parameter_facts *facts = kiln_result_parameter(plan, each->name);
        kiln_experiment_put_shape(experiment, KILN_KEY_COUNT, each->name,
                                  facts && facts->pixel ? facts->size : (size_t[3]){each->count});
        kiln_experiment_put(experiment, KILN_KEY_ARG, each->name, "0", NULL);
    }
}

kiln_experiment *kiln_experiment_for_ends(kiln_client *client, const kiln_experiment *asked,
                                          size_t most_work_items, const kiln_watch *watch)
{
    g_autoptr(kiln_result) plan =
        is_fixed(asked) ? kiln_client_rehearse(client, asked, watch) : NULL;
    if (!plan || plan->status != KILN_BUILT ||
        kiln_shape_volume(plan->range.global) <= most_work_items || plan->launches > 1 ||
        kiln_result_array_bytes(plan) > KILN_MOST_CHECKED_BYTES)
        return NULL;
    bool has_data = kiln_experiment_expects_data(asked);
    for (const kiln_argument *each = plan->arguments; each < plan->arguments + plan->argument_count;
         each++) {
        if (kiln_guess_for(plan, KILN_KEY_COUNT, each) || kiln_guess_for(plan, KILN_KEY_ARG, each))
            return NULL;
        has_data |= each->value && *each->value == '@';
    }
    if (!has_data)
        return NULL;
    kiln_experiment *ends = kiln_must(kiln_experiment_copy(asked));
    settle_outputs(ends, plan);
    kiln_experiment_keep_types(ends, plan);
    kiln_experiment_drop(ends, KILN_KEY_EXPECT);
    kiln_experiment_drop(ends, KILN_KEY_EXPECT_SUM);
    if (!plan->range.local[0])
        choose_group(ends, plan->range.global);
    return ends;
}
