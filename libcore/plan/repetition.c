#include "plan/repetition.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/size.h"
#include "plan/condition.h"
#include "plan/flags.h"
#include "plan/moment.h"
#include "plan/view.h"

#include <string.h>

static bool mark_reset(kiln_draft *draft, const char *name, kiln_error *error)
{
    kiln_array *array = kiln_draft_array_of(draft, kiln_plan_array(draft->plan, name));
    if (!array)
        return strcmp(name, "none") == 0 || kiln_refuse_array_name(draft->plan, name, error);
    if (array->whole_behind)
        return kiln_refuse(error, "Only all of %s can be reset.", kiln_array_whole(array)->name);
    if (kiln_plan_partner(draft->plan, array))
        return kiln_refuse(error, "%s is swapped, so it cannot be reset too.", name);
    array->is_reset = draft->plan->pauses = true;
    return true;
}

static bool suits_sample(const kiln_plan *plan, kiln_key key, kiln_error *error)
{
    if (!plan->defaults.host.compute || !kiln_plan_setting(plan, key, NULL))
        return true;
    (void)kiln_refuse(error, "A sample's reference cannot follow this. Run the source as a kernel "
                             "of your own.");
    kiln_blame(error, key, NULL);
    return false;
}

bool kiln_draft_resets(kiln_draft *draft, kiln_error *error)
{
    kiln_plan *plan = draft->plan;
    if (!suits_sample(plan, KILN_KEY_UNTIL, error) || !suits_sample(plan, KILN_KEY_RESET, error))
        return false;
    plan->pauses = plan->until != NULL;
    kiln_draft_find_flags(draft);
    const char *at = kiln_plan_setting(plan, KILN_KEY_RESET, NULL);
    for (; at && *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        if (!mark_reset(draft, kiln_pool_text(&plan->pool, at, strcspn(at, ", ")), error)) {
            kiln_blame(error, KILN_KEY_RESET, NULL);
            return false;
        }
    }
    return true;
}

/* It is asked only after a launch, so one that holds before any is meant to be made to hold again.
 */
static void guess_resets(kiln_draft *draft)
{
    kiln_plan *plan = draft->plan;
    const char *names = "";
    for (kiln_array *array = draft->arrays; array < draft->arrays + plan->array_count; array++)
        if ((array->is_reset = array->is_flag))
            names = kiln_pool_print(&plan->pool, "%s%s%s", names, *names ? "," : "", array->name);
    kiln_draft_guess(draft, KILN_KEY_RESET, NULL, names,
                     "the kernel only raises it, so a host would clear it before each launch");
}

/* Slack is not read back. */
static bool try_at_start(const kiln_plan *plan, bool *holds, kiln_error *error)
{
    kiln_moment start;
    bool ok = kiln_moment_make(&start, plan, 0, error);
    for (size_t i = 0; ok && i < kiln_plan_all_arrays(plan); i++)
        start.draft.arrays[i].slack = 0;
    start.draft.knows_launch = true;
    ok = ok && kiln_draft_condition(&start.draft, plan->until, holds, error);
    kiln_moment_clear(&start);
    return ok;
}

static bool read_until(kiln_draft *draft, kiln_error *error)
{
    kiln_plan *plan = draft->plan;
    bool holds = false;
    if (!try_at_start(plan, &holds, error)) {
        kiln_blame(error, KILN_KEY_UNTIL, NULL);
        return false;
    }
    if (holds && !kiln_plan_setting(plan, KILN_KEY_RESET, NULL) && kiln_flags_need_reset(plan))
        guess_resets(draft);
    const size_t affordable = kiln_simulated_launches(kiln_shape_volume(plan->main->range.global));
    plan->is_cut_short = plan->under_checker && !plan->is_recorded && affordable < plan->launches;
    plan->launches = plan->is_cut_short ? affordable : plan->launches;
    return true;
}

/* A mistake that shows at the last launch is found before the first. */
static bool try_last(const kiln_plan *plan, kiln_error *error)
{
    if (!plan->varies || plan->launches == 1)
        return true;
    if (plan->defaults.host.compute)
        return kiln_refuse(error, "A sample's reference cannot follow “launch”. Run the source as "
                                  "a kernel of your own.");
    kiln_moment last;
    const bool ok = kiln_moment_make(&last, plan, plan->launches - 1, error);
    kiln_moment_clear(&last);
    return ok;
}

bool kiln_draft_repetition(kiln_draft *draft, kiln_error *error)
{
    return draft->plan->until ? read_until(draft, error) : try_last(draft->plan, error);
}
