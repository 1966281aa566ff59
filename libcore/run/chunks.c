#include "run/chunks.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "execute/fill.h"
#include "execute/storage.h"
#include "judge/match.h"
#include "run/live.h"

#include <string.h>

static const size_t remade_bytes = 8 * KILN_MIB;

typedef struct {
    kiln_finding *finding;
    const kiln_chunk_request *request;
    bool has_mismatches;
    bool has_unwritten;
} visitor;

static bool judge(const kiln_chunk *chunk, size_t index, size_t count, unsigned char *flaws)
{
    const visitor *self = chunk->judge_data;
    const kiln_finding *finding = self->finding;
    const size_t size = kiln_scalar_size(chunk->scalar);
    const char *values = (const char *)chunk->values + (index - chunk->first) * size;
    double scratch[KILN_JUDGED_AT_ONCE];
    const char *expected =
        self->has_mismatches ? kiln_expected_values(finding, index, count, scratch, NULL) : NULL;
    if ((!expected || memcmp(values, expected, count * size) == 0) &&
        (!self->has_unwritten || !memchr(values, finding->stored->before.byte, count * size)))
        return false;
    for (size_t k = 0; k < count; k++) {
        const char *value = values + k * size;
        flaws[k] = kiln_is_unwritten(finding, index + k, value) ? KILN_FLAW_UNWRITTEN : 0;
        if (expected && !kiln_matches(finding, index + k, value, expected + k * size))
            flaws[k] |= KILN_FLAW_WRONG;
    }
    return true;
}

static bool visit_chunk(void *values, size_t first, size_t count, void *user_data,
                        kiln_error *error)
{
    const visitor *self = user_data;
    if (self->has_mismatches && !kiln_expected_prepare(self->finding, first, count, error))
        return false;
    const bool is_flawed = self->has_mismatches || self->has_unwritten;
    self->request->visit(&(kiln_chunk){self->finding->array->type.scalar, values, first, count,
                                       is_flawed ? judge : NULL, self},
                         self->request->user_data);
    return true;
}

static bool remake(visitor *self, size_t first, size_t end, kiln_error *error)
{
    const kiln_type type = self->finding->array->type;
    const size_t most = kiln_size_max(remade_bytes / kiln_type_dense_size(type), 1);
    void *values = kiln_pages_new(most * kiln_type_dense_size(type), error);
    bool ok = values != NULL;
    for (size_t at = first; ok && at < end; at += most) {
        const size_t count = kiln_size_min(most, end - at) * type.components;
        ok = kiln_fill_values(self->finding->stored, at * type.components, count, values, error) &&
             visit_chunk(values, at * type.components, count, self, error);
    }
    kiln_pages_free(values);
    return ok;
}

bool kiln_live_visit(const kiln_live_run *run, const kiln_chunk_request *request, kiln_error *error)
{
    kiln_finding *finding = kiln_live_find(run, request->array, error);
    if (!finding)
        return false;
    visitor self = {finding, .request = request};
    const size_t components = finding->array->type.components;
    const size_t first = kiln_size_min(request->first / components, finding->count);
    const size_t end = kiln_size_min(
        kiln_size_round_up(kiln_size_plus(request->first, request->count), components) / components,
        finding->count);
    const bool is_poisoned = kiln_array_is_poisoned(finding->array);
    if (request->before_run)
        return is_poisoned ? kiln_refuse(error, "%s held nothing before the run.", request->array)
                           : remake(&self, first, end, error);

    self.has_mismatches = finding->census.mismatches > 0 && !run->replayed;
    self.has_unwritten =
        finding->is_output && run->launches > 0 ? finding->census.unwritten.count > 0 : is_poisoned;
    kiln_stream stream = {
        finding->stored, KILN_ACCESS_READ, first, end - first, visit_chunk, &self, 0};
    const bool ok = kiln_storage_stream(&stream, error);
    kiln_expected_trim(finding);
    return ok;
}
