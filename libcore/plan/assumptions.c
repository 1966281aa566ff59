#include "plan/assumptions.h"

#include "base/error.h"
#include "plan/condition.h"

bool kiln_draft_assumptions(kiln_draft *draft, kiln_error *error)
{
    kiln_plan *plan = draft->plan;
    for (const char *at = kiln_plan_setting(plan, KILN_KEY_ASSUME, NULL); at && *at;
         at += *at != 0) {
        const char *text = kiln_pool_text(&plan->pool, at, kiln_formula_length(at));
        bool holds = true;
        at += kiln_formula_length(at);
        if (!kiln_draft_condition(draft, text, &holds, error) ||
            (*at && *at != ',' && !kiln_refuse(error, "A bracket closes that was not opened."))) {
            kiln_blame(error, KILN_KEY_ASSUME, NULL);
            return false;
        }
        plan->breaks_assumption |= !holds;
        if (!holds)
            kiln_draft_note(draft,
                            kiln_pool_print(&plan->pool, "This run breaks the assumption %s.",
                                            kiln_skip_spaces(text)));
    }
    return true;
}
