#include "judge/unordered.h"

#include "base/error.h"
#include "base/host.h"
#include "execute/storage.h"
#include "judge/match.h"
#include "model/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One finding's elements. A row of it is the kernel's, or from `rows` on the reference's. */
typedef struct {
    kiln_finding *finding;
    size_t size; /* of an element */
    char *values;
    char *aligned;
} column;

typedef struct {
    column *columns;
    size_t column_count;
    size_t rows;    /* on each side */
    size_t *sorted; /* those of both sides */
} sorter;

static kiln_value value_at(const column *of, size_t row, size_t component)
{
    return kiln_value_load(of->finding->array->type.scalar, of->values + row * of->size, component);
}

static int compare_values(kiln_value a, kiln_value b)
{
    if (a.kind == KILN_VALUE_SIGNED)
        return (a.integer > b.integer) - (a.integer < b.integer);
    if (a.kind == KILN_VALUE_UNSIGNED)
        return (a.natural > b.natural) - (a.natural < b.natural);
    return isnan(a.real) || isnan(b.real) ? !!isnan(a.real) - !!isnan(b.real)
                                          : (a.real > b.real) - (a.real < b.real);
}

static int compare_rows(const void *a, const void *b, void *data)
{
    const sorter *self = data;
    int order = 0;
    for (const column *each = self->columns; each < self->columns + self->column_count; each++)
        for (size_t k = 0; order == 0 && k < each->finding->array->type.components; k++)
            order = compare_values(value_at(each, *(const size_t *)a, k),
                                   value_at(each, *(const size_t *)b, k));
    return order;
}

static bool is_alike_in(const column *of, size_t got, size_t wanted)
{
    const kiln_type type = of->finding->array->type;
    bool alike = kiln_scalar_is_real(type.scalar);
    for (size_t k = 0; alike && k < type.components; k++)
        alike =
            kiln_tolerance_allows(&of->finding->tolerance, kiln_value_number(value_at(of, got, k)),
                                  kiln_value_number(value_at(of, wanted, k)), 0);
    return alike ||
           memcmp(of->values + got * of->size, of->values + wanted * of->size, of->size) == 0;
}

static bool is_alike(const sorter *self, size_t got, size_t wanted)
{
    bool alike = true;
    for (size_t i = 0; alike && i < self->column_count; i++)
        alike = is_alike_in(&self->columns[i], got, wanted);
    return alike;
}

static void place(const sorter *self, size_t got, size_t wanted)
{
    for (const column *each = self->columns; each < self->columns + self->column_count; each++)
        memcpy(each->aligned + got * each->size, each->values + wanted * each->size, each->size);
}

/* One lost element must not put all after it out of step. So matches are paired first, and those
 * that are left over, which gather at the lists' starts, are paired last. */
static bool pair_up(sorter *self)
{
    const size_t count = self->rows;
    size_t *got = self->sorted;
    size_t *wanted = self->sorted + count;
    for (size_t i = 0; i < 2 * count; i++)
        self->sorted[i] = i;
    qsort_r(got, count, sizeof *got, compare_rows, self);
    qsort_r(wanted, count, sizeof *wanted, compare_rows, self);
    size_t spare[2] = {0, 0};
    for (size_t i = 0, k = 0; i < count || k < count;) {
        if (i < count && k < count && is_alike(self, got[i], wanted[k]))
            place(self, got[i++], wanted[k++]);
        else if (k == count || (i < count && compare_rows(&got[i], &wanted[k], self) < 0))
            got[spare[0]++] = got[i++];
        else
            wanted[spare[1]++] = wanted[k++];
    }
    for (size_t i = 0; i < spare[0]; i++)
        place(self, got[i], wanted[i]);
    return spare[0] == 0;
}

static bool gather(const column *into, kiln_error *error)
{
    kiln_finding *finding = into->finding;
    const size_t components = kiln_finding_components(finding);
    char *wanted = into->values + finding->count * into->size;
    const void *expected = kiln_expected_prepare(finding, 0, components, error)
                               ? kiln_expected_values(finding, 0, components, wanted, error)
                               : NULL;
    if (!expected || !kiln_storage_read(finding->stored, 0, components, into->values, error))
        return false;
    memmove(wanted, expected, finding->count * into->size);
    const size_t size = kiln_scalar_size(finding->array->type.scalar);
    for (size_t i = 0; kiln_finding_is_confirming(finding) && i < components; i++)
        if (kiln_is_unwritten(finding, i, into->values + i * size)) /* as the reference has it */
            memset(into->values + i * size, finding->array->before.byte, size);
    return true;
}

/* Whole numbers come first: rounding cannot change their order. */
static bool add_columns(sorter *self, kiln_finding *findings, size_t count, bool reals,
                        kiln_error *error)
{
    for (kiln_finding *each = findings; each < findings + count; each++) {
        if (!kiln_finding_has_reference(each) ||
            kiln_scalar_is_real(each->array->type.scalar) != reals)
            continue;
        const size_t size = kiln_type_dense_size(each->array->type);
        column *added = &self->columns[self->column_count++];
        *added = (column){each, size, kiln_pages_new(2 * self->rows * size, error),
                          kiln_pages_new(self->rows * size, error)};
        if (!added->values || !added->aligned || !gather(added, error))
            return false;
    }
    return true;
}

static void adopt(kiln_finding *finding, void *aligned)
{
    const bool is_recorded = finding->reference.is_recorded;
    kiln_pages_free(finding->recording.values);
    finding->recording = (kiln_kept_output){aligned, kiln_finding_components(finding)};
    finding->reference = kiln_reference_recorded(finding->array, &finding->recording);
    finding->reference.is_recorded = is_recorded;
}

bool kiln_unordered_align(kiln_finding *findings, size_t count, bool adopts, bool *is_whole,
                          kiln_error *error)
{
    sorter self = {calloc(count, sizeof *self.columns), 0, findings->count,
                   kiln_pages_new(2 * findings->count * sizeof *self.sorted, error)};
    const bool ok = self.sorted && (self.columns || kiln_fail_memory(error)) &&
                    add_columns(&self, findings, count, false, error) &&
                    add_columns(&self, findings, count, true, error);
    *is_whole = ok && pair_up(&self);
    for (size_t i = 0; i < self.column_count; i++) {
        kiln_pages_free(self.columns[i].values);
        if (ok && adopts)
            adopt(self.columns[i].finding, self.columns[i].aligned);
        else
            kiln_pages_free(self.columns[i].aligned);
    }
    kiln_pages_free(self.sorted);
    free(self.columns);
    return ok;
}
