#include "workbench/digest/table.h"

#include "base/bounds.h"
#include "base/size.h"
#include "model/result.h"
#include "workbench/digest/table_rows.h"
#include "workbench/packing.h"

#define REQUEST_TYPE "(^ay@atb)"
/* The inputs' names, then rows of 64-bit words: index, mismatch, and a kind and bits for the value,
 * the expected value and each input. */
#define REPLY_TYPE "(^as@at)"

enum {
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

GBytes *kiln_table_ask(const kiln_table_request *request)
{
    const size_t count = MIN(request->count, KILN_MAX_SHOWN_ELEMENTS);
    g_autofree guint64 *words = g_new(guint64, count);
    for (size_t i = 0; i < count; i++)
        words[i] = request->indices[i];
    return kiln_pack(
        g_variant_new(REQUEST_TYPE, request->array, pack_words(words, count), request->is_wide));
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

static GBytes *pack_reply(const kiln_table *table)
{
    const size_t total = table->row_count * (WORDS_BEFORE_INPUTS + 2 * table->input_count);
    g_autofree guint64 *words = g_new(guint64, total);
    guint64 *at = words;
    for (size_t i = 0; i < table->row_count; i++) {
        const kiln_element *row = &table->rows[i];
        *at++ = row->index;
        *at++ = row->mismatch;
        at = put_value(put_value(at, row->value), row->expected);
        for (size_t k = 0; k < table->input_count; k++)
            at = put_value(at, table->input_values[i * table->input_count + k]);
    }
    return kiln_pack(g_variant_new(REPLY_TYPE, table->inputs, pack_words(words, total)));
}

GBytes *kiln_table_answer(const kiln_live_run *run, const void *request, size_t length,
                          kiln_error *error)
{
    g_autoptr(GVariant) whole = kiln_unpack("(ayatb)", request, length);
    g_autofree char *array = NULL;
    g_autoptr(GVariant) list = NULL;
    gboolean is_wide = FALSE;
    g_variant_get(whole, REQUEST_TYPE, &array, &list, &is_wide);
    gsize count = 0;
    const guint64 *words = g_variant_get_fixed_array(list, &count, sizeof *words);
    g_autofree size_t *indices = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        indices[i] = words[i];
    g_autoptr(kiln_table) table =
        kiln_table_gather(run, &(kiln_table_request){array, indices, count, is_wide}, error);
    return table ? pack_reply(table) : NULL;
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
