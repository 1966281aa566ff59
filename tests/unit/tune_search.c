#include "tests/support/assertions.h"
#include "workbench/tune/search.h"

#include <math.h>

/* 64 combinations of two defines, each with the 66 work-groups of powers of two up to 1,024. */
static void make_space(kiln_space *space)
{
    kiln_error error;
    assert_ok(kiln_space_add_param(space, "A=1,2,3,4,5,6,7,8", &error));
    assert_ok(kiln_space_add_param(space, "B=1,2,3,4,5,6,7,8", &error));
    kiln_space_add_work_groups(
        space, &(kiln_group_rules){{4096, 4096}, 1024, {1024, 1024}, 32, .powers = true});
    g_assert_cmpuint(kiln_space_size(space), ==, 64 * 66);
}

static double distance(const kiln_point *a, const kiln_point *b)
{
    double sum = 0;
    for (size_t i = 0; i < 4; i++)
        sum += pow((double)a->at[i] - (double)b->at[i], 2);
    return sum;
}

/* In a bowl whose bottom is `goal`. Returns the tries that it took to get there. */
static size_t descend(const kiln_space *space, const kiln_point *goal, bool to_the_end)
{
    g_autoptr(kiln_search) search = kiln_search_new(space);
    g_autofree bool *seen = g_new0(bool, kiln_space_size(space));
    kiln_point best = {{KILN_OFF_AXIS, KILN_OFF_AXIS, KILN_OFF_AXIS, KILN_OFF_AXIS}};
    size_t tries = 0;
    for (size_t cell = 0;
         (to_the_end || distance(&best, goal) > 0) && kiln_search_next(search, &best, &cell);) {
        g_assert_false(seen[cell]);
        seen[cell] = true;
        tries++;
        g_assert_cmpuint(kiln_search_left(search), ==, kiln_space_size(space) - tries);
        const kiln_point point = kiln_space_point(space, cell);
        best = distance(&point, goal) < distance(&best, goal) ? point : best;
    }
    return tries;
}

static void test_every_cell_comes_once(void)
{
    g_auto(kiln_space) space = {0};
    g_assert_cmpuint(descend(&space, &(kiln_point){0}, true), ==, 1);
    make_space(&space);
    g_assert_cmpuint(descend(&space, &(kiln_point){{1, 6, 4, 4}}, true), ==,
                     kiln_space_size(&space));
}

static void test_a_smooth_space_needs_few_tries(void)
{
    g_auto(kiln_space) space = {0};
    make_space(&space);
    for (size_t cell = 0; cell < kiln_space_size(&space); cell += 97) {
        const kiln_point goal = kiln_space_point(&space, cell);
        g_assert_cmpuint(descend(&space, &goal, false), <, kiln_space_size(&space) / 40);
    }
}

static void test_skipping_and_postponing(void)
{
    g_auto(kiln_space) space = {0};
    make_space(&space);
    g_autoptr(kiln_search) search = kiln_search_new(&space);
    kiln_search_skip_defines(search, 66 * 3 + 5);
    kiln_search_postpone_defines(search, 66 * 7 + 5);
    kiln_search_skip(search, 0);
    g_assert_cmpuint(kiln_search_left(search), ==, 63 * 66 - 1);
    size_t tries = 0;
    for (size_t cell = 0; kiln_search_next(search, NULL, &cell); tries++) {
        g_assert_true(cell != 0 && cell / 66 != 3);
        g_assert_cmpint(cell / 66 == 7, ==, kiln_search_left(search) < 66);
        if (tries < 61 * space.usual_count)
            g_assert_cmpuint(cell % 66, <, space.usual_count);
    }
    g_assert_cmpuint(tries, ==, 63 * 66 - 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/search/every-cell-comes-once", test_every_cell_comes_once);
    g_test_add_func("/search/a-smooth-space-needs-few-tries", test_a_smooth_space_needs_few_tries);
    g_test_add_func("/search/skipping-and-postponing", test_skipping_and_postponing);
    return g_test_run();
}
