/* The worker's JSON replies, and the words that front ends make of them. */
#include "base/error.h"
#include "model/result.h"
#include "model/value.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"
#include "workbench/cleanup.h"
#include "workbench/result/csv.h"
#include "workbench/result/format.h"
#include "workbench/result/json.h"
#include "workbench/result/runs.h"

const literal_input awkward_inputs[] = {
    INPUT(""),
    INPUT("{\"status\":3,\"outputs\":[null,{\"samples\":[{\"value\":\"1e999\"}]}],\"device\":{}}"),
    INPUT("{\"devices\":[{\"name\":\"pthread-x-Y\",\"type\":\"gpu\",\"global_memory\":-1,"
          "\"largest_image\":[1,2,3]}],\"platforms\":[{}]}"),
    INPUT("{\"status\":\"ran\",\"speedup\":2e69,\"time_ns\":{\"kernel\":2e77}}"),
    INPUT("{\"message\":\"\\ud800\"}"),
    INPUT("{\"message\":\"\\ud83d\\udd25\\u0000\\377\"}"),
    INPUT("{\"message\":\"\\ud83d\\u"),
    INPUT("{\"n\":-0,\"speedup\":1E+2,\"repeats\":99999999999999999999,\"gb_per_s\":0e0}"),
    {0},
};

static size_t count_unquoted(const char *csv, char wanted)
{
    size_t count = 0;
    for (bool quoted = false; *csv; csv++) {
        quoted ^= *csv == '"';
        count += !quoted && *csv == wanted;
    }
    return count;
}

/* GTK takes only UTF-8, and no text may add a cell or a row to a table. */
static void check_words(kiln_result *result)
{
    g_autofree char *verdict = kiln_result_verdict(result);
    assert_utf8(verdict);
    for (size_t column = 0; column < KILN_COLUMN_COUNT; column++)
        assert_utf8(kiln_column_text((kiln_column)column, result).text);
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    g_autofree char *header = kiln_results_to_csv(results, ',');
    g_ptr_array_add(results, result);
    g_autofree char *csv = kiln_results_to_csv(results, ',');
    g_assert_cmpuint(count_unquoted(csv, '\n'), ==, 2);
    g_assert_cmpuint(count_unquoted(csv, ','), ==, 2 * count_unquoted(header, ','));
}

static char *resend(const char *json)
{
    g_autoptr(kiln_result) result = kiln_result_from_json(json);
    g_assert_nonnull(result);
    return kiln_result_to_json(result);
}

static void check_result(const char *text)
{
    g_autoptr(kiln_result) result = kiln_result_from_json(text);
    if (!result)
        return;
    if (!strchr(text, '\\') && result->status != KILN_CRASHED)
        assert_contains(text, kiln_status_name(result->status));
    check_words(result);
    g_autofree char *json = kiln_result_to_json(result);
    g_autofree char *again = resend(json);
    g_assert_cmpstr(again, ==, json);
}

static void check_devices(const char *text)
{
    g_auto(kiln_pool) pool = {0};
    kiln_device_list list;
    if (!kiln_devices_from_json(text, &pool, &list))
        return;
    for (size_t i = 0; i < list.device_count; i++) {
        assert_utf8(list.platforms[list.devices[i].platform_index].name);
        assert_utf8(kiln_device_short_name(&list.devices[i]).text);
        g_auto(GStrv) details = kiln_device_details(&list.devices[i]);
        g_assert_cmpuint(g_strv_length(details) % 2, ==, 0);
    }
    g_autofree char *json = kiln_devices_to_json(&list);
    g_assert_true(kiln_devices_from_json(json, &pool, &list));
    g_autofree char *again = kiln_devices_to_json(&list);
    g_assert_cmpstr(again, ==, json);
}

void check_input(const char *bytes, size_t size)
{
    g_autofree char *text = text_of(bytes, size);
    check_result(text);
    check_devices(text);
}

static const char *random_text(kiln_result *result)
{
    g_autofree char *line = random_line();
    return kiln_pool_print(kiln_result_pool(result), "%s%s", line, PICK("", "\r\n", "\x7F"));
}

static void add_output(kiln_result *result)
{
    kiln_pool *pool = kiln_result_pool(result);
    const kiln_value_kind kind = (kiln_value_kind)(1 + random_below(KILN_VALUE_DOUBLE));
    static const char *const types[] = {"", "long", "ulong", "float4", "double"};
    kiln_output output = {random_text(result), types[kind], random_bits() >> 16,
                          .sum = random_double()};
    for (size_t left = random_below(3); left > 0; left--) {
        kiln_element sample = {left, {kind, .natural = random_bits()}, .mismatch = one_in(2)};
        if (kind == KILN_VALUE_FLOAT)
            sample.value.real = (float)g_random_double_range(-1e6, 1e6);
        KILN_APPEND(pool, output.samples, output.sample_count, sample);
    }
    KILN_APPEND(pool, result->outputs, result->output_count, output);
}

static kiln_result *random_result(void)
{
    kiln_result *result = kiln_must(kiln_result_new());
    result->status = (kiln_status)random_below(KILN_STATUS_COUNT);
    result->message = random_text(result);
    result->kernel = random_text(result);
    result->n = random_bits() >> 16;
    result->range =
        (kiln_range){{1 + random_below(99), random_below(3)}, .offset = {0, random_below(2)}};
    result->time_ns.kernel = random_double();
    result->speedup = g_random_double();
    if (one_in(2))
        result->device = (kiln_device){"0:1", random_text(result), "PoCL", .driver = "3.1"};
    if (one_in(2))
        kiln_result_add_note(result, "%s", random_text(result));
    if (one_in(2))
        kiln_result_add_diagnostic(
            result, (kiln_diagnostic){"a.cl", 3, 0, KILN_SEVERITY_NOTE, random_text(result)});
    for (size_t left = random_below(3); left > 0; left--)
        add_output(result);
    return result;
}

static void assert_same_output(const kiln_output *found, const kiln_output *wanted)
{
    g_assert_cmpstr(found->name, ==, wanted->name);
    assert_same_number(found->sum, wanted->sum);
    g_assert_cmpuint(found->sample_count, ==, wanted->sample_count);
    for (size_t i = 0; i < found->sample_count; i++) {
        const kiln_label found_value = kiln_value_format(found->samples[i].value);
        const kiln_label wanted_value = kiln_value_format(wanted->samples[i].value);
        g_assert_cmpstr(found_value.text, ==, wanted_value.text);
    }
}

void check_generated_input(GString *input)
{
    g_autoptr(kiln_result) sent = random_result();
    g_autofree char *json = kiln_result_to_json(sent);
    g_string_append(input, json);
    g_autoptr(kiln_result) found = kiln_must(kiln_result_from_json(json));
    assert_status(found, sent->status);
    g_assert_cmpstr(found->message, ==, sent->message);
    g_assert_cmpstr(found->device.name, ==, sent->device.name);
    g_assert_cmpuint(found->n, ==, sent->n);
    assert_same_bytes(&found->range, &sent->range, sizeof sent->range);
    assert_same_number(found->time_ns.kernel, sent->time_ns.kernel);
    g_assert_cmpuint(found->output_count, ==, sent->output_count);
    for (size_t i = 0; i < found->output_count; i++)
        assert_same_output(&found->outputs[i], &sent->outputs[i]);
    g_autofree char *again = kiln_result_to_json(found);
    g_assert_cmpstr(again, ==, json);
}
