/* The stream between a front end and its worker, and the tables that it carries. */
#include "workbench/protocol/message.h"
#include "model/value.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"
#include "workbench/digest/table.h"

const literal_input awkward_inputs[] = {
    INPUT("run 0 0\n\n"),
    INPUT("run 18446744073709551615 1073741824\n"),
    INPUT("run -1 +1\nx"),
    INPUT("table 0 3\n\377\377\377"),
    INPUT("result 000000000000000000000000000000000000000000000000000000 0\n"),
    {0},
};

static void check_table_value(kiln_value value)
{
    g_assert_cmpint(value.kind, <=, KILN_VALUE_DOUBLE);
    g_assert_cmpint(!*kiln_value_format(value).text, ==, value.kind == KILN_VALUE_NONE);
}

/* Any reply is a table that can be shown, with no more values than its bytes could hold. */
static void check_table(const char *reply, size_t length)
{
    g_autoptr(kiln_table) table = kiln_table_from_reply(reply, length);
    g_assert_cmpuint(table->row_count * (2 + table->input_count) * sizeof(double), <=, length);
    for (size_t k = 0; k < table->input_count; k++)
        assert_utf8(table->inputs[k]);
    for (size_t i = 0; i < table->row_count; i++) {
        check_table_value(table->rows[i].value);
        check_table_value(table->rows[i].expected);
    }
    for (size_t i = 0; i < table->row_count * table->input_count; i++)
        check_table_value(table->input_values[i]);
}

/* Takes the bytes `piece` at a time, and writes the messages out again, then how it ended. */
static GString *relay(const char *bytes, size_t size, size_t piece)
{
    GString *relayed = g_string_new(NULL);
    g_autoptr(GString) stream = g_string_new(NULL);
    kiln_message_state state = KILN_MESSAGE_PARTIAL;
    for (size_t at = 0; at < size && state == KILN_MESSAGE_PARTIAL; at += piece) {
        g_string_append_len(stream, bytes + at, (gssize)MIN(piece, size - at));
        for (kiln_message message;
             (state = kiln_message_take(stream, &message)) == KILN_MESSAGE_WHOLE;) {
            g_assert_cmpint(message.data[message.length], ==, '\0');
            kiln_message_append(relayed, message.kind, message.number, message.data,
                                message.length);
            if (message.kind == KILN_MESSAGE_TABLE)
                check_table(message.data, message.length);
            kiln_message_clear(&message);
        }
    }
    return state == KILN_MESSAGE_MALFORMED ? g_string_append(relayed, "malformed") : relayed;
}

void check_input(const char *bytes, size_t size)
{
    g_autoptr(GString) whole = relay(bytes, size, size);
    g_autoptr(GString) in_pieces = relay(bytes, size, 1 + size % 61);
    g_assert_true(g_string_equal(whole, in_pieces));
    check_table(bytes, size);
}

static void assert_value_is(kiln_value value, const guint64 words[2])
{
    g_assert_cmpuint(value.kind, ==, words[0]);
    g_assert_cmpuint(value.natural, ==, words[1]);
}

static void assert_table_is(const kiln_table *table, const guint64 *words)
{
    for (size_t i = 0; i < table->row_count; i++) {
        g_assert_cmpuint(table->rows[i].index, ==, words[0]);
        g_assert_cmpint(table->rows[i].mismatch, ==, words[1] != 0);
        assert_value_is(table->rows[i].value, words += 2);
        assert_value_is(table->rows[i].expected, words += 2);
        for (size_t k = 0; k < table->input_count; k++)
            assert_value_is(table->input_values[i * table->input_count + k], words += 2);
        words += 2;
    }
}

static void write_table(GString *stream)
{
    static const char *const names[] = {"a", "bé", "", NULL};
    const size_t inputs = random_below(G_N_ELEMENTS(names));
    const size_t rows = random_below(4);
    guint64 words[3 * 12] = {0};
    const size_t count = rows * (6 + 2 * inputs);
    for (size_t i = 0; i < count; i++)
        words[i] = i % 2 ? random_bits() : random_below(KILN_VALUE_DOUBLE + 1);
    g_autoptr(GVariant) reply = g_variant_ref_sink(g_variant_new(
        "(@as@at)", g_variant_new_strv(names, (gssize)inputs),
        g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, words, count, sizeof *words)));
    const size_t length = g_variant_get_size(reply);
    kiln_message_append(stream, KILN_MESSAGE_TABLE, 0, g_variant_get_data(reply), length);

    g_autoptr(kiln_table) table = kiln_table_from_reply(g_variant_get_data(reply), length);
    g_assert_cmpuint(table->input_count, ==, inputs);
    g_assert_cmpuint(table->row_count, ==, rows);
    assert_table_is(table, words);
}

void check_generated_input(GString *input)
{
    for (size_t left = random_below(4); left > 0; left--) {
        const size_t length = random_below(100);
        g_string_append_printf(input, "%s %zu %zu\n",
                               PICK("run", "list-devices", "progress", "result"),
                               (size_t)random_bits() >> random_below(64), length);
        for (size_t i = 0; i < length; i++)
            g_string_append_c(input, (char)random_below(256));
        if (one_in(2))
            write_table(input);
    }
    g_autoptr(GString) relayed = relay(input->str, input->len, 1 + random_below(8));
    g_assert_true(g_string_equal(relayed, input));
}
