#include "workbench/plot/plot.h"

#include <float.h>
#include <math.h>

static void assert_ticks(kiln_scale_kind kind, kiln_unit unit, kiln_interval range, size_t most,
                         const char *expected)
{
    const kiln_ticks ticks = kiln_scale_ticks(&(kiln_scale){kind, unit, range}, most);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (size_t i = 0; i < ticks.count; i++)
        g_string_append_printf(labels, "%s%s", i ? "|" : "", ticks.at[i].label.text);
    g_assert_cmpstr(labels->str, ==, expected);
}

static void test_linear_ticks(void)
{
    const kiln_scale_kind linear = KILN_SCALE_LINEAR;
    assert_ticks(linear, KILN_UNIT_NONE, (kiln_interval){0, 1}, 6, "0|0.2|0.4|0.6|0.8|1.0");
    assert_ticks(linear, KILN_UNIT_NONE, (kiln_interval){-12, 12}, 5, "-10|-5|0|5|10");
    assert_ticks(linear, KILN_UNIT_NONE, (kiln_interval){0, 2e30}, 3, "0|1e+30|2e+30");
    assert_ticks(linear, KILN_UNIT_NONE, (kiln_interval){0, 2e-30}, 3, "0|1e-30|2e-30");
    assert_ticks(linear, KILN_UNIT_NS, (kiln_interval){0, 1.6e6}, 4, "0|0.5 ms|1.0 ms|1.5 ms");
    assert_ticks(linear, KILN_UNIT_COUNT, (kiln_interval){0, 2}, 10, "0|1|2");
    assert_ticks(linear, KILN_UNIT_COUNT, (kiln_interval){0, 256e6}, 3, "0|100M|200M");
    assert_ticks(linear, KILN_UNIT_COUNT, (kiln_interval){1e8, 1e8 + 1}, 3,
                 "100,000,000|100,000,001");
}

static void test_log_ticks(void)
{
    const kiln_scale_kind log = KILN_SCALE_LOG;
    assert_ticks(log, KILN_UNIT_NS, (kiln_interval){90, 2e5}, 5, "100 ns|1 µs|10 µs|100 µs");
    assert_ticks(log, KILN_UNIT_NONE, (kiln_interval){0.1, 2}, 8, "0.1|0.2|0.5|1|2");
    assert_ticks(log, KILN_UNIT_NONE, (kiln_interval){11, 14}, 4, "11|12|13|14");
    assert_ticks(log, KILN_UNIT_GB_PER_S, (kiln_interval){0.1, 1e3}, 3, "1 GB/s|100 GB/s");
    assert_ticks(log, KILN_UNIT_POWER_OF_TWO, (kiln_interval){200, 3000}, 8, "256|512|1Ki|2Ki");
    assert_ticks(log, KILN_UNIT_POWER_OF_TWO, (kiln_interval){1e3, 2e6}, 3, "4Ki|32Ki|256Ki");
}

static void assert_sound_ticks(const kiln_scale *scale, size_t most)
{
    const kiln_ticks ticks = kiln_scale_ticks(scale, most);
    g_assert_cmpuint(ticks.count, <=, most);
    if (most >= 8 && scale->unit == KILN_UNIT_NONE)
        g_assert_cmpuint(ticks.count, >=, 2);
    for (size_t i = 0; i < ticks.count; i++) {
        const kiln_tick *tick = &ticks.at[i];
        g_assert_cmpfloat(fabs(kiln_scale_fraction(scale, tick->value) - 0.5), <=, 0.51);
        g_assert_false(strstr(tick->label.text, "nan") || strstr(tick->label.text, "inf"));
        if (i > 0) {
            g_assert_cmpfloat(tick->value, >, tick[-1].value);
            g_assert_cmpstr(tick->label.text, !=, tick[-1].label.text);
        }
    }
}

static void assert_shown(kiln_scale_kind kind, kiln_unit unit, double one, double other)
{
    g_autoptr(kiln_plot) plot = kiln_plot_new();
    plot->y = (kiln_plot_axis){.kind = kind, .unit = unit};
    kiln_series *series = kiln_plot_add_series(plot, (kiln_series){.kind = KILN_SERIES_LINE});
    kiln_series_add(series, (kiln_datum){.y = one});
    kiln_series_add(series, (kiln_datum){.y = other});
    const kiln_scale scale = kiln_plot_scale(plot, &plot->y);
    if (g_test_verbose())
        g_test_message("scale %d, unit %d: %.17g and %.17g", kind, unit, one, other);
    g_assert_true(kiln_interval_is_set(scale.range));
    g_assert_true(isfinite(scale.range.low) && isfinite(scale.range.high));
    const double fraction = kiln_scale_fraction(&scale, one);
    g_assert_cmpint(isnan(fraction) != 0, ==,
                    !isfinite(one) || (kind == KILN_SCALE_LOG && one <= 0));
    if (!isnan(fraction) && (kind == KILN_SCALE_LINEAR || one >= 1e-300))
        g_assert_cmpfloat(fabs(fraction - 0.5), <=, 0.5 + 1e-9);
    for (size_t most = 1; most <= KILN_MAX_TICKS; most *= 2)
        assert_sound_ticks(&scale, most);
}

/* Each value with itself makes constant data, and NaN with NaN makes none. */
static void test_awkward_data(void)
{
    const double values[] = {NAN,   INFINITY, -INFINITY,       0,        -0.0,     1,
                             -1,    0.1,      1 + DBL_EPSILON, 1e15,     1e15 + 1, 0x1p64,
                             1e-30, 1e300,    DBL_MAX,         -DBL_MAX, DBL_MIN,  DBL_TRUE_MIN};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(values); k++)
            for (kiln_unit unit = KILN_UNIT_NONE; unit <= KILN_UNIT_GFLOP_PER_S; unit++) {
                assert_shown(KILN_SCALE_LINEAR, unit, values[i], values[k]);
                assert_shown(KILN_SCALE_LOG, unit, values[i], values[k]);
            }
}

static void assert_range(kiln_scale scale, double low, double high)
{
    g_assert_cmpfloat_with_epsilon(scale.range.low, low, 1e-9);
    g_assert_cmpfloat_with_epsilon(scale.range.high, high, 1e-9);
}

static void test_fitting(void)
{
    const kiln_scale_kind linear = KILN_SCALE_LINEAR;
    const kiln_unit none = KILN_UNIT_NONE;
    assert_range(kiln_scale_fit(linear, none, kiln_interval_empty(), 0), 0, 1);
    assert_range(kiln_scale_fit(KILN_SCALE_LOG, none, kiln_interval_empty(), 0), 1, 10);
    assert_range(kiln_scale_fit(linear, none, (kiln_interval){5, 5}, 0), 4.5, 5.5);
    assert_range(kiln_scale_fit(linear, none, (kiln_interval){0, 0}, 0), -1, 1);
    assert_range(kiln_scale_fit(linear, KILN_UNIT_NS, (kiln_interval){0, 0}, 0), 0, 1);
    assert_range(kiln_scale_fit(linear, none, (kiln_interval){0, 10}, 0.1), 0, 11);
    assert_range(kiln_scale_fit(KILN_SCALE_LOG, none, (kiln_interval){10, 100}, 1), 1, 1000);
}

static void test_there_and_back(void)
{
    const kiln_scale linear = {KILN_SCALE_LINEAR, KILN_UNIT_NONE, {-10, 30}};
    g_assert_cmpfloat(kiln_scale_fraction(&linear, 0), ==, 0.25);
    g_assert_cmpfloat(kiln_scale_value(&linear, 1.5), ==, 50);
    const kiln_scale log = {KILN_SCALE_LOG, KILN_UNIT_NONE, {1, 1e4}};
    g_assert_cmpfloat_with_epsilon(kiln_scale_fraction(&log, 10), 0.25, 1e-12);
    g_assert_cmpfloat_with_epsilon(kiln_scale_value(&log, 0.5), 100, 1e-9);
}

static void test_many_categories_are_thinned(void)
{
    const kiln_ticks ticks =
        kiln_scale_ticks(&(kiln_scale){KILN_SCALE_CATEGORIES, KILN_UNIT_NONE, {-0.5, 99.5}}, 10);
    g_assert_cmpuint(ticks.count, ==, 10);
    g_assert_cmpfloat(ticks.at[0].value, ==, 0);
    g_assert_cmpfloat(ticks.at[9].value, ==, 90);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ticks/linear", test_linear_ticks);
    g_test_add_func("/ticks/log", test_log_ticks);
    g_test_add_func("/ticks/categories", test_many_categories_are_thinned);
    g_test_add_func("/scale/fitting", test_fitting);
    g_test_add_func("/scale/there-and-back", test_there_and_back);
    g_test_add_func("/scale/awkward-data", test_awkward_data);
    return g_test_run();
}
