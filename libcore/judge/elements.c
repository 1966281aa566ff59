#include "judge/elements.h"

#include "base/error.h"
#include "execute/storage.h"
#include "judge/match.h"
#include "model/value.h"

/* Farther apart than this, two elements are fetched separately. */
static const size_t widest_gap_bytes = 65536;

typedef struct {
    kiln_finding *finding;
    kiln_element *next;
    const kiln_element *end;
} picker;

static bool complete(kiln_finding *finding, const void *value, kiln_element *element,
                     kiln_error *error)
{
    const size_t index = element->index;
    *element = (kiln_element){.index = index};
    if (!kiln_is_unwritten(finding, index, value))
        element->value = kiln_value_load(finding->array->type.scalar, value, 0);
    if (!kiln_finding_has_reference(finding))
        return true;
    double scratch = 0;
    if (!kiln_expected_prepare(finding, index, 1, error))
        return false;
    const void *expected = kiln_expected_values(finding, index, 1, &scratch, error);
    if (!expected)
        return false;
    element->mismatch = !kiln_matches(finding, index, value, expected);
    if (element->value.kind != KILN_VALUE_NONE || element->mismatch)
        element->expected = kiln_value_load(finding->array->type.scalar, expected, 0);
    return true;
}

static bool pick(void *values, size_t first, size_t count, void *user_data, kiln_error *error)
{
    picker *self = user_data;
    const size_t size = kiln_scalar_size(self->finding->array->type.scalar);
    for (; self->next < self->end && self->next->index < first + count; self->next++)
        if (!complete(self->finding, (const char *)values + (self->next->index - first) * size,
                      self->next, error))
            return false;
    return true;
}

static bool check_indices(const kiln_finding *finding, const kiln_element *elements, size_t count,
                          kiln_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (elements[i].index >= kiln_finding_components(finding) ||
            (i > 0 && elements[i].index < elements[i - 1].index))
            return kiln_refuse(error, "%s has no index %zu, or it is out of order.",
                               finding->array->name, elements[i].index);
    return true;
}

bool kiln_elements_fetch(kiln_finding *finding, kiln_element *elements, size_t count,
                         kiln_error *error)
{
    if (!check_indices(finding, elements, count, error))
        return false;
    picker self = {finding, elements, elements};
    const size_t components = finding->array->type.components;
    const size_t widest_gap = widest_gap_bytes / kiln_scalar_size(finding->array->type.scalar);
    while (self.end < elements + count) {
        for (self.end++;
             self.end < elements + count && self.end->index - self.end[-1].index <= widest_gap;)
            self.end++;
        const size_t first = self.next->index / components;
        const size_t end = self.end[-1].index / components + 1;
        if (!kiln_storage_stream(&(kiln_stream){finding->stored, KILN_ACCESS_READ, first,
                                                end - first, pick, &self, 0},
                                 error))
            return false;
    }
    return true;
}

kiln_value kiln_element_before(const kiln_finding *finding, size_t index)
{
    const kiln_array *array = finding->array;
    double value = 0;
    if (kiln_array_is_poisoned(array) || index >= kiln_finding_components(finding) ||
        !kiln_contents_fill(&array->before, index, 1, 0, &value, NULL))
        return (kiln_value){.kind = KILN_VALUE_NONE};
    return kiln_value_load(array->type.scalar, &value, 0);
}
