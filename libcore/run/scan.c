#include "run/scan.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "run/compare.h"
#include "run/fill.h"
#include "run/host_reference.h"
#include "run/storage.h"
#include "run/view.h"

#include <string.h>

static const size_t remade_bytes = 8 * KILN_MIB;

typedef struct {
    kiln_plan *plan;
    const kiln_array *array;
    const kiln_scan *scan;
    bool has_mismatches;
    bool has_unwritten;
} scanner;

static bool judge(const kiln_chunk *chunk, size_t index, size_t count, unsigned char *flaws)
{
    const scanner *self = chunk->judge_data;
    const kiln_array *array = self->array;
    const size_t size = kiln_scalar_size(chunk->scalar);
    const char *values = (const char *)chunk->values + (index - chunk->first) * size;
    double scratch[KILN_JUDGED_AT_ONCE];
    const char *expected =
        self->has_mismatches ? kiln_expected_values(self->plan, array, index, count, scratch, NULL)
                             : NULL;
    if ((!expected || memcmp(values, expected, count * size) == 0) &&
        (!self->has_unwritten || !memchr(values, array->before.byte, count * size)))
        return false;
    for (size_t k = 0; k < count; k++) {
        const char *value = values + k * size;
        flaws[k] = kiln_is_unwritten(array, index + k, value) ? KILN_FLAW_UNWRITTEN : 0;
        if (expected && !kiln_matches(self->plan, array, index + k, value, expected + k * size))
            flaws[k] |= KILN_FLAW_WRONG;
    }
    return true;
}

static bool visit_chunk(void *values, size_t first, size_t count, void *user_data,
                        kiln_error *error)
{
    const scanner *self = user_data;
    if (self->has_mismatches && self->array->expected_from_host &&
        !kiln_host_reference_prepare(self->plan, first, count, error))
        return false;
    const bool is_flawed = self->has_mismatches || self->has_unwritten;
    self->scan->visit(&(kiln_chunk){self->array->type.scalar, values, first, count,
                                    is_flawed ? judge : NULL, self},
                      self->scan->user_data);
    return true;
}

static bool remake(scanner *self, size_t first, size_t end, kiln_error *error)
{
    const kiln_type type = self->array->type;
    const size_t most = kiln_size_max(remade_bytes / kiln_type_dense_size(type), 1);
    void *values = kiln_pages_new(most * kiln_type_dense_size(type), error);
    bool ok = values != NULL;
    for (size_t at = first; ok && at < end; at += most) {
        const size_t count = kiln_size_min(most, end - at) * type.components;
        ok = kiln_fill_values(self->array, at * type.components, count, values, error) &&
             visit_chunk(values, at * type.components, count, self, error);
    }
    kiln_pages_free(values);
    return ok;
}

bool kiln_scan_array(const kiln_result *result, const kiln_scan *scan, kiln_error *error)
{
    kiln_array_info info;
    if (!kiln_view_describe(result, scan->array, &info, error))
        return false;
    kiln_plan *plan = kiln_result_plan(result);
    scanner self = {.plan = plan, .array = kiln_plan_array(plan, scan->array), .scan = scan};
    const size_t components = info.type.components;
    const size_t first = kiln_size_min(scan->first / components, info.count);
    const size_t end = kiln_size_min(
        kiln_size_round_up(kiln_size_plus(scan->first, scan->count), components) / components,
        info.count);
    if (scan->before_run)
        return info.is_input ? remake(&self, first, end, error)
                             : kiln_refuse(error, "%s held nothing before the run.", scan->array);

    const kiln_output *output = kiln_result_output(result, scan->array);
    self.has_mismatches = output && output->mismatches > 0 && !plan->replayed;
    self.has_unwritten = output && plan->launches > 0 ? output->unwritten > 0 : !info.is_input;
    kiln_stream stream = {self.array, KILN_ACCESS_READ, first, end - first, visit_chunk, &self, 0};
    const bool ok = kiln_storage_stream(plan, &stream, error);
    kiln_host_reference_trim(plan);
    return ok;
}

const char *kiln_scan_follow_swap(const kiln_result *result, const char *array, bool before_run)
{
    const kiln_plan *plan = kiln_result_plan(result);
    const char *pair[2] = {"", ""};
    for (size_t i = 0; plan && i < 2; i++) {
        if (plan->swap[i])
            pair[i] = plan->swap[i]->name;
        else if (plan->sample && plan->sample->swaps) /* a single launch has nothing to swap */
            pair[i] = plan->sample->arguments[i].name;
    }
    if (!plan || (strcmp(array, pair[0]) != 0 && strcmp(array, pair[1]) != 0))
        return array;
    return pair[before_run ? 0 : plan->launches % 2];
}

const char *kiln_scan_suggest(const kiln_result *result)
{
    const kiln_output *chosen = result->output_count ? result->outputs : NULL;
    for (size_t i = 1; i < result->output_count && chosen->mismatches == 0; i++)
        chosen = result->outputs[i].mismatches > 0 ? &result->outputs[i] : chosen;
    if (chosen) {
        const char *latest = kiln_scan_follow_swap(result, chosen->name, false);
        const kiln_output *other = kiln_result_output(result, latest);
        return other && (other->mismatches > 0 || chosen->mismatches == 0) ? latest : chosen->name;
    }
    const kiln_plan *plan = kiln_result_plan(result);
    return plan && plan->finished && plan->array_count ? plan->arrays[0].name : NULL;
}
