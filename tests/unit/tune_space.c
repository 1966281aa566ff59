#include "base/text.h"
#include "tests/support/assertions.h"
#include "workbench/tune/describe.h"

static void assert_listed(kiln_group_rules rules, const char *expected)
{
    for (size_t d = 0; d < 3; d++)
        rules.longest[d] = rules.longest[d] ? rules.longest[d] : rules.largest;
    size_t usual = 0;
    g_autoptr(GArray) groups = kiln_work_groups_list(&rules, &usual);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < groups->len; i++)
        g_string_append_printf(
            text, "%s%s ", i == usual ? "| " : "",
            kiln_format_sizes(g_array_index(groups, kiln_work_group, i).sides).text);
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

/* The usual ones stand before the bar. */
static void test_work_groups(void)
{
    assert_listed((kiln_group_rules){{96}, 64, .multiple = 16, .divisors = true},
                  "32 48 | 1 2 3 4 6 8 12 16 24");
    assert_listed((kiln_group_rules){{1009}, 256, .divisors = true}, "| 1");
    assert_listed((kiln_group_rules){{1009}, 256, .powers = true}, "32 64 128 256 | 1 2 4 8 16");
    assert_listed((kiln_group_rules){{5}, 256, .powers = true}, "| 1 2 4 8");
    assert_listed((kiln_group_rules){{6}, 256, .divisors = true, .powers = true}, "| 1 2 3 4 6 8");
    assert_listed((kiln_group_rules){{4, 3}, 6, .divisors = true}, "| 1,1 1,3 2,1 2,3 4,1");
    assert_listed((kiln_group_rules){{2, 2, 8}, 4, {4, 4, 2}, .divisors = true},
                  "| 1,1,1 1,1,2 1,2,1 1,2,2 2,1,1 2,1,2 2,2,1");
}

static void test_params(void)
{
    g_auto(kiln_space) space = {0};
    kiln_error error;
    assert_ok(kiln_space_add_param(&space, " OP = min(a, b) ,a+b,a+b ", &error));
    g_assert_cmpstr(space.axes[0].name, ==, "OP");
    g_assert_cmpstrv(space.axes[0].values, ((const char *const[]){"min(a, b)", "a+b", NULL}));
    static const char *const bad[][2] = {
        {"TILE", "TILE=8,16,32"},
        {"=1", "TILE=8,16,32"},
        {"T=", "empty"},
        {"T=1,,2", "empty"},
        {"T=1,", "empty"},
        {"T=1),2", "bracket"},
        {"A B=1", "not a macro's name"},
        {"OP=1", "twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_refused(kiln_space_add_param(&space, bad[i][0], &error), bad[i][1]);
    g_assert_cmpuint(kiln_space_size(&space), ==, 2);
}

static bool add_counting(kiln_space *space, size_t values, kiln_error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "P%zu=0", space->define_count);
    for (size_t i = 1; i < values; i++)
        g_string_append_printf(text, ",%zu", i);
    return kiln_space_add_param(space, text->str, error);
}

static void test_limits(void)
{
    g_auto(kiln_space) space = {0};
    kiln_error error;
    assert_refused(add_counting(&space, 257, &error), "256 values");
    for (int i = 0; i < 3; i++)
        assert_ok(add_counting(&space, 256, &error));
    assert_refused(add_counting(&space, 256, &error), "combinations");
    while (space.define_count < KILN_MAX_PARAMS)
        assert_ok(add_counting(&space, 1, &error));
    assert_refused(add_counting(&space, 1, &error), "16 parameters");
}

static void test_cells(void)
{
    g_auto(kiln_space) space = {0};
    kiln_error error;
    assert_ok(kiln_space_add_param(&space, "A=1,2", &error));
    assert_ok(kiln_space_add_param(&space, "B=x,y z,w", &error));
    kiln_space_add_work_groups(&space, &(kiln_group_rules){{4, 3}, 6, {6, 6}, .divisors = true});
    g_assert_cmpuint(kiln_space_size(&space), ==, 2 * 3 * 5);
    g_assert_cmpstr(space.axes[3].name, ==, "ly");
    g_assert_cmpstrv(space.axes[3].values, ((const char *const[]){"1", "3", NULL}));
    size_t found = 0;
    for (size_t cell = 0; cell < kiln_space_size(&space); cell++) {
        const kiln_point point = kiln_space_point(&space, cell);
        g_assert_true(kiln_space_cell(&space, &point, &found));
        g_assert_cmpuint(found, ==, cell);
    }
    g_assert_false(
        kiln_space_cell(&space, &(kiln_point){{0, 0, 2, 1}}, &found)); /* 4,3 is too large */

    g_assert_true(kiln_space_cell(&space, &(kiln_point){{1, 1, 1, 1}}, &found));
    g_autoptr(kiln_experiment) settings = kiln_space_settings(&space, found);
    g_autofree char *text = kiln_settings_text(settings);
    g_assert_cmpstr(text, ==, "-D A=2 -D 'B=y z' --local 2,3");
    const kiln_point point = kiln_space_locate(&space, settings, (size_t[3]){0});
    g_assert_cmpuint(point.at[1], ==, 1);
    g_assert_cmpuint(point.at[2], ==, KILN_OFF_AXIS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/space/work-groups", test_work_groups);
    g_test_add_func("/space/params", test_params);
    g_test_add_func("/space/limits", test_limits);
    g_test_add_func("/space/cells", test_cells);
    return g_test_run();
}
