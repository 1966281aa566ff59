#include "plan/field_guess.h"

#include <string.h>

static bool sets_a_field(const kiln_experiment *experiment, const char *name)
{
    for (size_t i = 0; i < experiment->setting_count; i++)
        if (experiment->settings[i].key == KILN_KEY_ARG &&
            kiln_is_field_of(experiment->settings[i].name, name))
            return true;
    return false;
}

bool kiln_sets_a_field(const kiln_plan *plan, const char *name)
{
    for (size_t i = 0; i < plan->experiment->step_count; i++)
        if (sets_a_field(plan->experiment->steps[i], name))
            return true;
    return sets_a_field(plan->experiment, name);
}

bool kiln_guesses_fields(const kiln_plan *plan, const char *name, kiln_type type)
{
    bool may_count_on_zeros = false;
    bool is_followed = kiln_sets_a_field(plan, name);
    for (size_t i = 0; i < plan->experiment->setting_count; i++) {
        const kiln_setting *setting = &plan->experiment->settings[i];
        if (setting->key != KILN_KEY_EXPECT && setting->key != KILN_KEY_EXPECT_SUM)
            continue;
        may_count_on_zeros = true;
        is_followed |= *setting->value != '@' && kiln_formula_mentions(setting->value, name);
    }
    return kiln_type_field_count(type) && (is_followed || !may_count_on_zeros);
}

const char *kiln_reason_for_zeros(kiln_type type)
{
    return kiln_type_field_count(type) ? "no expectation names it, so its fields are zero"
                                       : "it has no known fields, so its bytes are zero";
}
