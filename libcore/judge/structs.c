#include "judge/structs.h"

#include "base/size.h"
#include "judge/reach.h"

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

void kiln_struct_sum_up(kiln_output *whole, const kiln_output *fields, size_t count)
{
    whole->checked = count > 0;
    whole->unwritten = 0;
    for (const kiln_output *field = fields; field < fields + count; field++) {
        whole->checked &= field->checked;
        whole->mismatches += field->mismatches;
        whole->largest_error = fmax(whole->largest_error, field->largest_error);
        whole->unwritten += field->unwritten;
        whole->nans += field->nans;
        whole->infinities += field->infinities;
        if (!whole->tolerance.method || field->tolerance.rtol > whole->tolerance.rtol)
            whole->tolerance = field->tolerance;
    }
}
