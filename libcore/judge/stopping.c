#include "judge/stopping.h"

#include "base/error.h"
#include "execute/until.h"

static void add_failure(const kiln_execution *execution, kiln_error *error)
{
    kiln_error_append(error, "%s was still false after %s launch%s.",
                      kiln_format_excerpt(execution->plan->until).text,
                      kiln_format_count(execution->launches).text,
                      execution->launches == 1 ? "" : "es");
}

static void advise(const kiln_plan *plan, kiln_error *error)
{
    kiln_error_append(error, " If more are needed, raise --launches.");
    for (const kiln_array *array = plan->arrays; array < plan->arrays + plan->array_count; array++)
        if (array->watched && array->watched < SIZE_MAX && !array->read_only && !array->is_reset &&
            !kiln_plan_partner(plan, array))
            kiln_error_append(error,
                              " If the host clears %s before each launch, add --reset %s, and "
                              "start it at 0.",
                              array->name, array->name);
    kiln_error_blame(error, "launches", NULL);
}

bool kiln_stopping_check_reference(const kiln_execution *execution, size_t *needed,
                                   kiln_result *result, kiln_error *error)
{
    const kiln_plan *plan = execution->plan;
    const char *kernel = plan->reference->kernel->summary.name;
    if (plan->until && !kiln_until_concerns(plan->reference, 1))
        kiln_result_add_note(
            result, "%s takes none of the arrays that “until” names, so it was launched once.",
            kernel);
    else
        *needed = execution->launches;
    if (!execution->is_capped)
        return true;
    (void)kiln_refuse(error, "With the reference kernel %s, ", kernel);
    add_failure(execution, error);
    advise(plan, error);
    return false;
}

/* Races change the number of launches a little. */
void kiln_stopping_describe_cap(const kiln_execution *execution, size_t needed, kiln_error *outcome)
{
    const kiln_plan *plan = execution->plan;
    const bool is_wrong = needed > 0 && 2 * needed < plan->launches;
    *outcome = (kiln_error){.status = is_wrong             ? KILN_WRONG
                                      : plan->is_cut_short ? KILN_RAN
                                                           : KILN_INCONCLUSIVE};
    add_failure(execution, outcome);
    if (needed > 0)
        kiln_error_append(outcome, " The reference needed %s.", kiln_format_count(needed).text);
    if (is_wrong)
        return;
    kiln_error_append(outcome, " No output was compared.");
    if (!plan->is_cut_short)
        advise(plan, outcome);
}

void kiln_stopping_describe(const kiln_execution *execution, size_t needed, kiln_error *outcome)
{
    kiln_error_append(
        outcome, " %s held after %s launch%s", kiln_format_excerpt(execution->plan->until).text,
        kiln_format_count(execution->launches).text, execution->launches == 1 ? "" : "es");
    if (needed > 0 && needed != execution->launches)
        kiln_error_append(outcome, ", and after %s of the reference",
                          kiln_format_count(needed).text);
    kiln_error_append(outcome, ".");
}
