#include "execute/footprint.h"

#include "base/error.h"
#include "base/size.h"
#include "execute/measure.h"
#include "execute/storage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 256
};

/* Copies of one array on the host. */
typedef struct {
    const kiln_stored_array *stored;
    size_t bytes; /* 0 for one that is left out */
    size_t element;
    size_t written; /* bytes, up to the last that a plain run changed */
    char *before;
    char *after; /* a plain run */
    char *other; /* scratch */
    char *field; /* likewise, for one field of structs */
} probe;

typedef struct {
    kiln_execution *execution;
    probe *probes;
    size_t count;
    bool of_reference;
} survey;

static bool copy_chunk(void *values, size_t first, size_t count, void *user_data, kiln_error *error)
{
    (void)error;
    const probe *self = user_data;
    const size_t size = kiln_scalar_size(self->stored->array->type.scalar);
    memcpy(values, self->other + first * size, count * size);
    return true;
}

static bool upload(probe *self, kiln_error *error)
{
    return kiln_storage_stream(&(kiln_stream){self->stored, KILN_ACCESS_OVERWRITE, 0,
                                              self->stored->array->count, copy_chunk, self, 0},
                               error);
}

static bool restore(probe *self, kiln_error *error)
{
    memcpy(self->other, self->before, self->bytes);
    return upload(self, error);
}

static bool download(const probe *self, size_t bytes, char *values, kiln_error *error)
{
    return bytes == 0 ||
           kiln_storage_read(self->stored, 0,
                             bytes / kiln_scalar_size(self->stored->array->type.scalar), values,
                             error);
}

static bool execute(const survey *self, kiln_error *error)
{
    return (self->of_reference ? kiln_execute_reference : kiln_execute_once)(self->execution,
                                                                             error);
}

/* Real numbers go far out, to get past any maximum or minimum. Whole ones may be indices, so they
 * stay small. */
static void disturb_numbers(kiln_scalar scalar, char *values, size_t bytes, bool upward)
{
    const size_t size = kiln_scalar_size(scalar);
    for (size_t at = 0; at < bytes; at += BLOCK * size) {
        const size_t count = kiln_size_min(BLOCK, (bytes - at) / size);
        double numbers[BLOCK];
        kiln_scalar_load(scalar, values + at, count, numbers);
        for (size_t k = 0; k < count; k++)
            numbers[k] = kiln_scalar_is_real(scalar) ? (upward ? 100 : -100) * (1 + numbers[k])
                         : upward                    ? 100 + fmod(numbers[k], 27)
                                                     : 0;
        kiln_scalar_store(scalar, numbers, count, values + at);
    }
}

static void disturb(probe *self, size_t first_element, bool upward)
{
    const kiln_type type = self->stored->array->type;
    const size_t count = self->bytes / self->element - first_element;
    char *start = self->other + first_element * self->element;
    memcpy(self->other, self->before, self->bytes);
    if (!type.opaque)
        disturb_numbers(type.scalar, start, count * self->element, upward);
    for (size_t i = 0; i < kiln_type_field_count(type); i++) {
        const kiln_leaf *leaf = &type.layout->leaves[i];
        if (leaf->type.opaque)
            continue;
        kiln_leaf_gather(leaf, start, count, self->field);
        disturb_numbers(leaf->type.scalar, self->field, count * kiln_type_dense_size(leaf->type),
                        upward);
        kiln_leaf_scatter(leaf, self->field, count, start);
    }
}

/* Atomics add real numbers in any order, so the last digits say nothing. */
static bool numbers_differ(kiln_scalar scalar, const char *values, const char *usual, size_t bytes)
{
    const size_t size = kiln_scalar_size(scalar);
    if (memcmp(values, usual, bytes) == 0)
        return false;
    for (size_t at = 0; kiln_scalar_is_real(scalar) && at < bytes; at += size) {
        double now = 0;
        double plain = 0;
        kiln_scalar_load(scalar, values + at, 1, &now);
        kiln_scalar_load(scalar, usual + at, 1, &plain);
        if (fabs(now - plain) > 1e-5 * fabs(plain) || isnan(now) != isnan(plain))
            return true;
    }
    return !kiln_scalar_is_real(scalar);
}

static bool differs(const probe *self, size_t bytes)
{
    const kiln_type type = self->stored->array->type;
    const size_t count = bytes / self->element;
    for (size_t i = 0; i < kiln_type_field_count(type); i++) {
        const kiln_leaf *leaf = &type.layout->leaves[i];
        const size_t size = count * kiln_type_dense_size(leaf->type);
        kiln_leaf_gather(leaf, self->other, count, self->field);
        kiln_leaf_gather(leaf, self->after, count, self->field + size);
        if (numbers_differ(leaf->type.scalar, self->field, self->field + size, size))
            return true;
    }
    return !type.opaque && numbers_differ(type.scalar, self->other, self->after, bytes);
}

/* `first` lies past all that is written to the array. */
static bool matters_from(const survey *self, probe *tried, size_t first, bool upward, bool *matters,
                         kiln_error *error)
{
    bool ok = true;
    for (probe *each = self->probes; ok && each < self->probes + self->count; each++)
        ok = each == tried || !each->written || restore(each, error);
    disturb(tried, first, upward);
    ok = ok && upload(tried, error) && execute(self, error);
    for (probe *each = self->probes; ok && !*matters && each < self->probes + self->count; each++)
        *matters = each->written && (ok = download(each, each->written, each->other, error)) &&
                   differs(each, each->written);
    return ok;
}

static bool find_extent(const survey *self, probe *tried, size_t *extent, kiln_error *error)
{
    const kiln_array *array = tried->stored->array;
    size_t high = kiln_array_is_poisoned(array) ? 0 : array->count;
    *extent = tried->written / tried->element;
    for (bool is_first = true; *extent < high; is_first = false) {
        const size_t middle = is_first ? *extent : (*extent + high) / 2;
        bool matters = false;
        if (!matters_from(self, tried, middle, true, &matters, error) ||
            (!matters && !matters_from(self, tried, middle, false, &matters, error)))
            return false;
        *(matters ? extent : &high) = middle + matters;
    }
    return restore(tried, error);
}

static bool open_probe(probe *self, const kiln_stored_array *stored, kiln_error *error)
{
    const kiln_array *array = stored->array;
    const size_t element = array->type.components * kiln_scalar_size(array->type.scalar);
    const bool has_fields = kiln_array_field_count(array) > 0;
    const bool is_left_out = stored->image || (array->type.opaque && !has_fields);
    *self = (probe){stored, is_left_out ? 0 : array->count * element, element, .written = 0};
    const size_t room = kiln_size_round_up(self->bytes, sizeof(double));
    if (!(self->before = malloc((has_fields ? 5 : 3) * room + 1)))
        return kiln_fail_memory(error);
    self->after = self->before + room;
    self->other = self->after + room;
    self->field = self->other + room;
    return download(self, self->bytes, self->before, error);
}

static bool find_written(probe *self, kiln_error *error)
{
    if (!download(self, self->bytes, self->after, error))
        return false;
    size_t end = self->bytes;
    while (end > 0 && self->before[end - 1] == self->after[end - 1])
        end--;
    self->written = kiln_size_round_up(end, self->element);
    return true;
}

bool kiln_footprints_measure(kiln_execution *execution, kiln_footprints whose, kiln_result *result,
                             kiln_error *error)
{
    const size_t count = execution->plan->array_count;
    const survey self = {execution, calloc(count + 1, sizeof *self.probes), count,
                         whose == KILN_FOOTPRINTS_OF_REFERENCE && execution->plan->reference};
    if (!self.probes)
        return kiln_fail_memory(error);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = open_probe(&self.probes[i], &execution->arrays[i], error);
    ok = ok && execute(&self, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = find_written(&self.probes[i], error);
    kiln_pool *pool = kiln_result_pool(result);
    kiln_extras *extras = kiln_result_edit_extras(result);
    for (probe *each = self.probes; ok && each < self.probes + count; each++) {
        kiln_footprint found = {kiln_pool_string(pool, each->stored->array->name), 0};
        if (each->bytes && (ok = find_extent(&self, each, &found.extent, error)))
            KILN_APPEND(pool, extras->footprints, extras->footprint_count, found);
    }
    for (size_t i = 0; i < count; i++)
        free(self.probes[i].before);
    free(self.probes);
    return ok;
}
