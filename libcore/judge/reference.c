#include "judge/reference.h"

#include "base/error.h"
#include "base/size.h"
#include "model/value.h"

#include <math.h>
#include <string.h>

static const void *stated_values(const kiln_reference *self, size_t first, size_t count,
                                 void *scratch, kiln_error *error)
{
    if (kiln_contents_fill(&self->array->expected.stated, first, count, SIZE_MAX, scratch, error))
        return scratch;
    kiln_blame(error, KILN_KEY_EXPECT, self->array->name);
    return NULL;
}

static bool formula_can_judge(const kiln_reference *self, size_t index, kiln_error *error)
{
    const kiln_array *array = self->array;
    if (kiln_scalar_is_real(array->type.scalar) ||
        kiln_formula_is_exact(array->expected.stated.formula, index))
        return true;
    (void)kiln_refuse(error,
                      "At i = %zu the formula reaches 2^53, where it is no longer exact, so it "
                      "cannot judge whole numbers. Use a list, a file or another kernel.",
                      index);
    kiln_blame(error, KILN_KEY_EXPECT, array->name);
    return false;
}

static const void *formula_values(const kiln_reference *self, size_t first, size_t count,
                                  void *scratch, kiln_error *error)
{
    const kiln_scalar scalar = self->array->type.scalar;
    const void *values = stated_values(self, first, count, scratch, error);
    /* A kernel that rounds a long as the formula does would pass. */
    for (size_t k = 0; values && (scalar == KILN_LONG || scalar == KILN_ULONG) && k < count; k++)
        if (fabs(kiln_value_number(kiln_value_load(scalar, values, k))) >= KILN_FORMULA_EXACT_LIMIT)
            return formula_can_judge(self, first + k, error) ? values : NULL;
    return values;
}

static double formula_magnitude(const kiln_reference *self, size_t index)
{
    return kiln_formula_magnitude(self->array->expected.stated.formula, index);
}

static bool formula_flushed(const kiln_reference *self, size_t index, double *value)
{
    return self->array->type.scalar == KILN_FLOAT &&
           kiln_formula_flushed(self->array->expected.stated.formula, index, value);
}

kiln_reference kiln_reference_stated(const kiln_array *array)
{
    static const kiln_reference_methods methods[] = {
        [KILN_CONTENTS_FORMULA] = {.values = formula_values,
                                   formula_magnitude,
                                   formula_can_judge,
                                   .flushed = formula_flushed},
        [KILN_CONTENTS_RANDOM] = {.values = stated_values},
        [KILN_CONTENTS_DATA] = {.values = stated_values},
        [KILN_CONTENTS_FIELD] = {.values = stated_values},
    };
    return (kiln_reference){&methods[array->expected.stated.kind], .array = array};
}

static const void *recorded_values(const kiln_reference *self, size_t first, size_t count,
                                   void *scratch, kiln_error *error)
{
    (void)error;
    const kiln_kept_output *recording = self->state;
    const size_t size = kiln_scalar_size(self->array->type.scalar);
    const size_t start = kiln_size_min(first, recording->count);
    const char *values = (const char *)recording->values + start * size;
    if (first + count <= recording->count)
        return values;
    kiln_contents_fill(&self->array->before, first, count, 0, scratch, NULL);
    return memcpy(scratch, values, (recording->count - start) * size);
}

kiln_reference kiln_reference_recorded(const kiln_array *array, const kiln_kept_output *recording)
{
    static const kiln_reference_methods methods = {.values = recorded_values};
    return (kiln_reference){&methods, array, (void *)recording, .is_recorded = true};
}
