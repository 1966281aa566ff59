#include "model/result.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"
#include "workbench/result/csv.h"
#include "workbench/result/json.h"

#include <math.h>

static void test_awkward_values_survive(void)
{
    const kiln_element reals[] = {
        {.value = {KILN_VALUE_DOUBLE, .real = 1e22},
         .expected = {KILN_VALUE_DOUBLE, .real = -2e-300}},
        {.value = {KILN_VALUE_DOUBLE, .real = -INFINITY},
         .expected = {KILN_VALUE_DOUBLE, .real = 0.1}},
    };
    const kiln_element whole = {7, {KILN_VALUE_UNSIGNED, .natural = UINT64_MAX}, .mismatch = true};
    const kiln_output outputs[] = {{"a", "double", .sum = NAN, .samples = reals, .sample_count = 2},
                                   {"b", "ulong", .samples = &whole, .sample_count = 1}};
    g_autoptr(kiln_result) sent = kiln_result_new();
    sent->status = KILN_WRONG;
    kiln_result_edit_extras(sent)->printed = "say \"1e+22.0\\\" \x1b\x1f\xff";
    sent->outputs = outputs;
    sent->output_count = 2;
    sent->range = (kiln_range){{8, 4}, .offset = {0, 2}};

    g_autofree char *json = kiln_result_to_json(sent);
    assert_contains(json, "\"sum\":\"nan\"");
    assert_contains(json, "\"local\":null");
    assert_contains(json, "\"device\":null");
    g_autoptr(kiln_result) got = kiln_result_from_json(json);
    g_assert_nonnull(got);
    assert_status(got, KILN_WRONG);
    g_assert_cmpstr(kiln_result_extras(got)->printed, ==, "say \"1e+22.0\\\" \x1b �");
    assert_same_bytes(&got->range, &sent->range, sizeof got->range);
    g_assert_true(isnan(got->time_ns.kernel) && isnan(got->outputs[0].sum));
    for (size_t i = 0; i < G_N_ELEMENTS(reals); i++) {
        g_assert_cmpfloat(got->outputs[0].samples[i].value.real, ==, reals[i].value.real);
        g_assert_cmpfloat(got->outputs[0].samples[i].expected.real, ==, reals[i].expected.real);
    }
    g_assert_cmpuint(got->outputs[1].samples[0].value.natural, ==, UINT64_MAX);
    g_assert_cmpint(got->outputs[1].samples[0].expected.kind, ==, KILN_VALUE_NONE);
    g_assert_true(got->outputs[1].samples[0].mismatch);
}

static void test_damage_is_never_a_success(void)
{
    g_assert_null(kiln_result_from_json("[1"));
    g_autofree char *deep = g_strnfill(1000000, '[');
    g_assert_null(kiln_result_from_json(deep));
    g_autoptr(kiln_result) result =
        kiln_result_from_json("{\"status\": 3, \"outputs\": [null], \"message\": null}");
    assert_status(result, KILN_CRASHED);
    g_assert_cmpstr(result->outputs[0].name, ==, "");
}

static void test_csv_keeps_text_as_text(void)
{
    g_autoptr(kiln_result) result = kiln_result_new();
    result->kernel = "=1+1";
    result->message = "a, \"b\"\nc";
    result->time_ns.kernel = 1500;
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    g_ptr_array_add(results, result);
    g_autofree char *csv = kiln_results_to_csv(results, ',');
    g_assert_cmpstr(strchr(csv, '\n'), ==,
                    "\nran,'=1+1,,,,,,,,1500,,,,,,,,,,,,\"a, \"\"b\"\"\nc\"\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/result-json/awkward-values-survive", test_awkward_values_survive);
    g_test_add_func("/result-json/damage-is-never-a-success", test_damage_is_never_a_success);
    g_test_add_func("/result-json/csv-keeps-text-as-text", test_csv_keeps_text_as_text);
    return g_test_run();
}
