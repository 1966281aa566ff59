#include "judge/unordered.h"

#include "base/host.h"
#include "execute/storage.h"
#include "judge/match.h"
#include "model/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const kiln_finding *finding;
    size_t size; /* of an element */
    char *got;
    char *wanted;
    char *aligned;
    const char **sorted[2]; /* pointers into `got`, and into `wanted` */
} sorter;

static int compare_values(kiln_value a, kiln_value b)
{
    if (a.kind == KILN_VALUE_SIGNED)
        return (a.integer > b.integer) - (a.integer < b.integer);
    if (a.kind == KILN_VALUE_UNSIGNED)
        return (a.natural > b.natural) - (a.natural < b.natural);
    return isnan(a.real) || isnan(b.real) ? !!isnan(a.real) - !!isnan(b.real)
                                          : (a.real > b.real) - (a.real < b.real);
}

static int compare_elements(const void *a, const void *b, void *data)
{
    const kiln_type type = ((const sorter *)data)->finding->array->type;
    int order = 0;
    for (size_t k = 0; order == 0 && k < type.components; k++)
        order = compare_values(kiln_value_load(type.scalar, *(const char *const *)a, k),
                               kiln_value_load(type.scalar, *(const char *const *)b, k));
    return order;
}

static bool is_alike(const sorter *self, const char *got, const char *wanted)
{
    const kiln_type type = self->finding->array->type;
    bool alike = kiln_scalar_is_real(type.scalar);
    for (size_t k = 0; alike && k < type.components; k++)
        alike = kiln_tolerance_allows(
            &self->finding->tolerance, kiln_value_number(kiln_value_load(type.scalar, got, k)),
            kiln_value_number(kiln_value_load(type.scalar, wanted, k)), 0);
    return alike || memcmp(got, wanted, self->size) == 0;
}

static void place(const sorter *self, const char *got, const char *wanted)
{
    memcpy(self->aligned + (got - self->got), wanted, self->size);
}

/* One lost element must not put all after it out of step. So matches are paired first, and those
 * that are left over, which gather at the lists' starts, are paired last. */
static bool pair_up(const sorter *self, size_t count)
{
    const char **got = self->sorted[0];
    const char **wanted = self->sorted[1];
    size_t spare[2] = {0, 0};
    for (size_t i = 0, k = 0; i < count || k < count;) {
        if (i < count && k < count && is_alike(self, got[i], wanted[k]))
            place(self, got[i++], wanted[k++]);
        else if (k == count ||
                 (i < count && compare_elements(&got[i], &wanted[k], (void *)self) < 0))
            got[spare[0]++] = got[i++];
        else
            wanted[spare[1]++] = wanted[k++];
    }
    for (size_t i = 0; i < spare[0]; i++)
        place(self, got[i], wanted[i]);
    return spare[0] == 0;
}

static bool gather(kiln_finding *finding, const sorter *self, kiln_error *error)
{
    const size_t components = kiln_finding_components(finding);
    const void *expected = kiln_expected_prepare(finding, 0, components, error)
                               ? kiln_expected_values(finding, 0, components, self->wanted, error)
                               : NULL;
    if (!expected || !kiln_storage_read(finding->stored, 0, components, self->got, error))
        return false;
    memmove(self->wanted, expected, finding->count * self->size);
    const size_t scalar_size = kiln_scalar_size(finding->array->type.scalar);
    for (size_t i = 0; kiln_finding_is_confirming(finding) && i < components; i++)
        if (kiln_is_unwritten(finding, i,
                              self->got + i * scalar_size)) /* as the reference has it */
            memset(self->got + i * scalar_size, finding->array->before.byte, scalar_size);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < finding->count; i++)
            self->sorted[side][i] = (side ? self->wanted : self->got) + i * self->size;
        qsort_r(self->sorted[side], finding->count, sizeof(char *), compare_elements, (void *)self);
    }
    return true;
}

bool kiln_unordered_align(kiln_finding *finding, bool adopts, bool *is_whole, kiln_error *error)
{
    const size_t count = finding->count;
    const size_t size = kiln_type_dense_size(finding->array->type);
    const sorter self = {finding,
                         size,
                         kiln_pages_new(count * size, error),
                         kiln_pages_new(count * size, error),
                         kiln_pages_new(count * size, error),
                         {kiln_pages_new(count * sizeof(char *), error),
                          kiln_pages_new(count * sizeof(char *), error)}};
    const bool ok = self.got && self.wanted && self.aligned && self.sorted[0] && self.sorted[1] &&
                    gather(finding, &self, error);
    *is_whole = ok && pair_up(&self, count);
    if (ok && adopts) {
        const bool is_recorded = finding->reference.is_recorded;
        kiln_pages_free(finding->recording.values);
        finding->recording = (kiln_recording){self.aligned, kiln_finding_components(finding)};
        finding->reference = kiln_reference_recorded(finding->array, &finding->recording);
        finding->reference.is_recorded = is_recorded;
    }
    void *const spent[] = {self.got, self.wanted, self.sorted[0], self.sorted[1],
                           ok && adopts ? NULL : self.aligned};
    for (size_t i = 0; i < sizeof spent / sizeof *spent; i++)
        kiln_pages_free(spent[i]);
    return ok;
}
