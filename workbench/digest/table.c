#include "workbench/digest/table.h"

#include "base/size.h"
#include "judge/elements.h"
#include "model/result.h"
#include "run/live.h"
#include "workbench/packing.h"

#define REQUEST_TYPE "(^ay@at)"
/* The inputs' names, then rows of 64-bit words: index, mismatch, and a kind and bits for the value,
 * the expected value and each input. */
#define REPLY_TYPE "(^as@at)"

enum {
    MOST_INPUTS = 6,
    WORDS_BEFORE_INPUTS = 6,
};

void kiln_table_free(kiln_table *table)
{
    if (!table)
        return;
    g_strfreev(table->inputs);
    g_free(table->rows);
    g_free(table->input_values);
    g_free(table);
}

static GVariant *pack_words(const void *words, size_t count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, words, count, sizeof(guint64));
}

GArray *kiln_table_choose(const kiln_result *result, const kiln_output *output, size_t every,
                          size_t most, bool *is_cut)
{
    const size_t wanted =
        every ? (kiln_output_length(result, output) + every - 1) / every : output->sample_count;
    *is_cut = wanted > most;
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < MIN(wanted, most); i++) {
        const size_t index = every ? i * every : output->samples[i].index;
        g_array_append_val(indices, index);
    }
    return indices;
}

GBytes *kiln_table_request(const char *output, const size_t *indices, size_t count)
{
    g_autofree guint64 *words = g_new(guint64, count);
    for (size_t i = 0; i < count; i++)
        words[i] = indices[i];
    return kiln_pack(g_variant_new(REQUEST_TYPE, output, pack_words(words, count)));
}

/* An input of another length has no element that belongs beside the output's. */
static GPtrArray *choose_inputs(const kiln_live_run *run, const kiln_finding *output)
{
    GPtrArray *inputs = g_ptr_array_new();
    for (size_t i = 0; i < kiln_plan_all_arrays(run->plan) && inputs->len < MOST_INPUTS; i++) {
        kiln_finding *input = &run->judge->findings[i];
        if (!kiln_array_is_poisoned(input->array) && !kiln_array_field_count(input->array) &&
            g_utf8_validate(input->array->name, -1, NULL) &&
            kiln_finding_components(input) == kiln_finding_components(output))
            g_ptr_array_add(inputs, input);
    }
    return inputs;
}

static guint64 *put_value(guint64 *words, kiln_value value)
{
    words[0] = value.kind;
    words[1] = value.natural;
    return words + 2;
}

static kiln_value get_value(const guint64 *words)
{
    return (kiln_value){words[0] <= KILN_VALUE_DOUBLE ? (kiln_value_kind)words[0] : KILN_VALUE_NONE,
                        .natural = words[1]};
}

static GBytes *pack_reply(const kiln_live_run *run, const kiln_finding *output,
                          const kiln_element *rows, size_t count)
{
    g_autoptr(GPtrArray) inputs = choose_inputs(run, output);
    const size_t total = count * (WORDS_BEFORE_INPUTS + 2 * (size_t)inputs->len);
    g_autofree guint64 *words = g_new(guint64, total);
    guint64 *at = words;
    for (size_t i = 0; i < count; i++) {
        *at++ = rows[i].index;
        *at++ = rows[i].mismatch;
        at = put_value(put_value(at, rows[i].value), rows[i].expected);
        for (guint k = 0; k < inputs->len; k++)
            at = put_value(at, kiln_element_before(inputs->pdata[k], rows[i].index));
    }
    const char *names[MOST_INPUTS + 1] = {NULL};
    for (guint k = 0; k < inputs->len; k++)
        names[k] = ((const kiln_finding *)inputs->pdata[k])->array->name;
    return kiln_pack(g_variant_new(REPLY_TYPE, names, pack_words(words, total)));
}

GBytes *kiln_table_answer(const kiln_live_run *run, const void *request, size_t length,
                          kiln_error *error)
{
    g_autoptr(GVariant) whole = kiln_unpack("(ayat)", request, length);
    g_autofree char *output = NULL;
    g_autoptr(GVariant) list = NULL;
    g_variant_get(whole, REQUEST_TYPE, &output, &list);
    gsize count = 0;
    const guint64 *indices = g_variant_get_fixed_array(list, &count, sizeof *indices);
    g_autofree kiln_element *rows = g_new0(kiln_element, count);
    for (size_t i = 0; i < count; i++)
        rows[i].index = indices[i];
    kiln_finding *finding = kiln_live_find(run, output, error);
    return finding && kiln_elements_fetch(finding, rows, count, error)
               ? pack_reply(run, finding, rows, count)
               : NULL;
}

kiln_table *kiln_table_from_reply(const void *reply, size_t length)
{
    g_autoptr(GVariant) whole = kiln_unpack("(asat)", reply, length);
    g_autoptr(GVariant) list = NULL;
    kiln_table *table = g_new0(kiln_table, 1);
    g_variant_get(whole, REPLY_TYPE, &table->inputs, &list);
    gsize total = 0;
    const guint64 *words = g_variant_get_fixed_array(list, &total, sizeof *words);
    table->input_count = g_strv_length(table->inputs);
    const size_t stride = WORDS_BEFORE_INPUTS + 2 * table->input_count;
    table->row_count = total / stride;
    table->rows = g_new(kiln_element, table->row_count);
    table->input_values = g_new(kiln_value, table->row_count * table->input_count);
    for (size_t i = 0; i < table->row_count; i++, words += stride) {
        table->rows[i] =
            (kiln_element){words[0], get_value(words + 2), get_value(words + 4), words[1] != 0};
        for (size_t k = 0; k < table->input_count; k++)
            table->input_values[i * table->input_count + k] =
                get_value(words + WORDS_BEFORE_INPUTS + 2 * k);
    }
    return table;
}

size_t kiln_output_length(const kiln_result *result, const kiln_output *output)
{
    const kiln_argument *argument = kiln_result_argument(result, output->name);
    return kiln_size_times(output->count, argument ? MAX(argument->components, 1) : 1);
}
