#include "run/view.h"

#include "base/error.h"
#include "base/size.h"
#include "model/value.h"
#include "run/compare.h"
#include "run/host_reference.h"
#include "run/storage.h"

/* Farther apart than this, two elements are fetched separately. */
static const size_t widest_gap_bytes = 65536;

static const kiln_array *find(const kiln_result *result, const char *name, kiln_error *error)
{
    const kiln_plan *plan = kiln_result_plan(result);
    const kiln_array *array = plan && plan->finished ? kiln_plan_array(plan, name) : NULL;
    if (!array)
        (void)kiln_refuse(error, "This result holds no array “%s”.",
                          kiln_format_excerpt(name).text);
    return array;
}

bool kiln_view_describe(const kiln_result *result, const char *array, kiln_array_info *info,
                        kiln_error *error)
{
    const kiln_array *found = find(result, array, error);
    if (found)
        *info = (kiln_array_info){
            found->type, found->count,
            found->columns && found->count % found->columns == 0 ? found->columns : 0,
            !found->poisoned};
    return found != NULL;
}

typedef struct {
    kiln_plan *plan;
    const kiln_array *array;
    kiln_element *next;
    const kiln_element *end;
} picker;

static bool complete(kiln_plan *plan, const kiln_array *array, const void *value,
                     kiln_element *element, kiln_error *error)
{
    const size_t index = element->index;
    *element = (kiln_element){.index = index};
    if (!kiln_is_unwritten(array, index, value))
        element->value = kiln_value_load(array->type.scalar, value, 0);
    if (!kiln_array_has_reference(array))
        return true;
    double scratch = 0;
    if (array->expected_from_host && !kiln_host_reference_prepare(plan, index, 1, error))
        return false;
    const void *expected = kiln_expected_values(plan, array, index, 1, &scratch, error);
    if (!expected)
        return false;
    element->mismatch = !kiln_matches(plan, array, index, value, expected);
    if (element->value.kind != KILN_VALUE_NONE || element->mismatch)
        element->expected = kiln_value_load(array->type.scalar, expected, 0);
    return true;
}

static bool pick(void *values, size_t first, size_t count, void *user_data, kiln_error *error)
{
    picker *self = user_data;
    const size_t size = kiln_scalar_size(self->array->type.scalar);
    for (; self->next < self->end && self->next->index < first + count; self->next++)
        if (!complete(self->plan, self->array,
                      (const char *)values + (self->next->index - first) * size, self->next, error))
            return false;
    return true;
}

static bool check_indices(const kiln_array *array, const kiln_element *elements, size_t count,
                          kiln_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (elements[i].index >= kiln_array_components(array) ||
            (i > 0 && elements[i].index < elements[i - 1].index))
            return kiln_refuse(error, "%s has no index %zu, or it is out of order.", array->name,
                               elements[i].index);
    return true;
}

bool kiln_view_elements(const kiln_result *result, const char *array, kiln_element *elements,
                        size_t count, kiln_error *error)
{
    picker self = {kiln_result_plan(result), find(result, array, error), elements, elements};
    if (!self.array || !check_indices(self.array, elements, count, error))
        return false;
    const size_t components = self.array->type.components;
    const size_t widest_gap = widest_gap_bytes / kiln_scalar_size(self.array->type.scalar);
    while (self.end < elements + count) {
        for (self.end++;
             self.end < elements + count && self.end->index - self.end[-1].index <= widest_gap;)
            self.end++;
        const size_t first = self.next->index / components;
        kiln_stream stream = {self.array, KILN_ACCESS_READ,
                              first,      self.end[-1].index / components - first + 1,
                              pick,       &self,
                              0};
        if (!kiln_storage_stream(self.plan, &stream, error))
            return false;
    }
    return true;
}

kiln_value kiln_view_input(const kiln_result *result, const char *array, size_t index)
{
    const kiln_array *found = find(result, array, NULL);
    double value = 0;
    if (!found || found->poisoned || index >= kiln_array_components(found) ||
        !kiln_contents_fill(&found->before, index, 1, 0, &value, NULL))
        return (kiln_value){.kind = KILN_VALUE_NONE};
    return kiln_value_load(found->type.scalar, &value, 0);
}

size_t kiln_view_bytes(const kiln_result *result)
{
    const kiln_plan *plan = kiln_result_plan(result);
    size_t bytes = 0;
    for (size_t i = 0; plan && i < plan->array_count; i++)
        bytes += plan->arrays[i].guarded ? kiln_storage_bytes(plan, &plan->arrays[i]) : 0;
    return bytes;
}

bool kiln_result_read(const kiln_result *result, const char *array, size_t offset, size_t size,
                      void *data, kiln_error *error)
{
    const kiln_array *found = find(result, array, error);
    if (!found)
        return false;
    const size_t scalar = kiln_scalar_size(found->type.scalar);
    const size_t total = kiln_array_components(found) * scalar;
    if (size == 0 || kiln_size_plus(offset, size) > total || offset % scalar || size % scalar)
        return kiln_refuse(error, "%s holds %zu bytes of %s, so %zu at offset %zu cannot be read.",
                           array, total, kiln_scalar_name(found->type.scalar), size, offset);
    return kiln_storage_read(kiln_result_plan(result), found, offset / scalar, size / scalar, data,
                             error);
}
