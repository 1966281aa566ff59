#include "judge/structs.h"

#include "base/error.h"
#include "judge/reach.h"
#include "model/result.h"

#include <math.h>

bool kiln_struct_follow_reach(kiln_finding *whole, kiln_error *error)
{
    kiln_finding *fields = kiln_finding_fields(whole);
    const size_t count = kiln_array_field_count(whole->array);
    for (size_t i = 0; i < count; i++) {
        fields[i].count = whole->count;
        if (!kiln_reach_follow(&fields[i], error))
            return false;
        whole->count = fields[i].count;
    }
    for (size_t i = 0; i < count; i++)
        fields[i].count = whole->count;
    return true;
}

bool kiln_struct_is_checked(const kiln_finding *whole)
{
    const kiln_finding *fields = kiln_finding_fields(whole);
    size_t checked = 0;
    for (size_t i = 0; i < kiln_array_field_count(whole->array); i++) {
        if (!kiln_finding_has_reference(&fields[i]) || fields[i].census.unwritten.count ||
            fields[i].census.nans)
            return false;
        checked += fields[i].is_output;
    }
    return checked > 1;
}

static bool is_looser(const kiln_output *field, const kiln_output *than)
{
    return !than || field->largest_error > than->largest_error ||
           (field->largest_error == than->largest_error &&
            field->tolerance.rtol > than->tolerance.rtol);
}

void kiln_struct_describe_match(const kiln_finding *whole, const char *yardstick,
                                const kiln_result *result, kiln_error *outcome)
{
    const kiln_finding *fields = kiln_finding_fields(whole);
    const kiln_output *loosest = NULL;
    for (size_t i = 0; i < kiln_array_field_count(whole->array); i++) {
        const kiln_output *field = kiln_result_output(result, fields[i].array->name);
        loosest = field && is_looser(field, loosest) ? field : loosest;
        outcome->status = field && !fields[i].kept ? KILN_VERIFIED : outcome->status;
    }
    const bool one = whole->count == 1;
    kiln_error_append(outcome, "%s%s %s element%s of %s match%s %s in every field.",
                      outcome->message[0] ? " " : "", one ? "The" : "All",
                      kiln_format_count(whole->count).text, one ? "" : "s", whole->array->name,
                      one ? "es" : "", yardstick);
    if (loosest && loosest->tolerance.rtol > 0)
        kiln_error_append(outcome, " The loosest is %s.", loosest->name);
    if (loosest)
        kiln_error_append(outcome, " %s", loosest->tolerance.reason);
}

void kiln_struct_sum_up(kiln_output *whole, const kiln_output *fields, size_t count)
{
    const kiln_output *loosest = NULL;
    whole->checked = count > 0;
    whole->unwritten = 0;
    for (const kiln_output *field = fields; field < fields + count; field++) {
        whole->checked &= field->checked;
        whole->mismatches += field->mismatches;
        whole->largest_error = fmax(whole->largest_error, field->largest_error);
        whole->unwritten += field->unwritten;
        whole->nans += field->nans;
        whole->infinities += field->infinities;
        loosest = field->checked && is_looser(field, loosest) ? field : loosest;
    }
    if (loosest)
        whole->tolerance = loosest->tolerance;
}
