#include "model/contents.h"
#include "tests/support/assertions.h"

#include <math.h>

static bool fill(const char *text, kiln_scalar scalar, uint64_t seed, size_t first, size_t count,
                 void *values, kiln_error *error)
{
    kiln_pool pool = {0};
    const kiln_contents_reader reader = {&pool,
                                         {scalar, .components = 1},
                                         &(kiln_scope){.per_element = true},
                                         seed,
                                         &kiln_disk_files};
    kiln_contents contents;
    const bool ok = kiln_contents_parse(text, &reader, &contents, error) &&
                    kiln_contents_fill(&contents, first, count, SIZE_MAX, values, error);
    kiln_contents_clear(&contents);
    kiln_pool_clear(&pool);
    return ok;
}

static void test_forms(void)
{
    static const struct {
        const char *text;
        int32_t from_2[7];
    } cases[] = {
        {"i*i", {4, 9, 16, 25, 36, 49, 64}},
        {"-i/2", {-1, -1, -2, -2, -3, -3, -4}},
        {"7", {7, 7, 7, 7, 7, 7, 7}},
        {"cycle[1, 2, 1+2]", {3, 1, 2, 3, 1, 2, 3}},
        {"[0,1,2,3,4,5,6,7,8,]", {2, 3, 4, 5, 6, 7, 8}},
        {"Random(5,5)", {5, 5, 5, 5, 5, 5, 5}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        kiln_error error;
        int32_t values[7];
        assert_ok(fill(cases[i].text, KILN_INT, 1, 2, 7, values, &error));
        assert_same_bytes(values, cases[i].from_2, sizeof values);
    }
}

static void test_random_is_seeded_varied_and_readable(void)
{
    enum {
        COUNT = 4000,
        PART = 1234
    };
    static float whole[COUNT], tail[COUNT - PART], reseeded[COUNT];
    kiln_error error;
    assert_ok(fill("random", KILN_FLOAT, 1, 0, COUNT, whole, &error));
    assert_ok(fill("random", KILN_FLOAT, 1, PART, COUNT - PART, tail, &error));
    assert_ok(fill("random", KILN_FLOAT, 2, 0, COUNT, reseeded, &error));
    for (size_t i = PART; i < COUNT; i++)
        g_assert_cmpfloat(whole[i], ==, tail[i - PART]);
    bool seen[257] = {false};
    size_t distinct = 0;
    size_t shared = 0;
    for (size_t i = 0; i < COUNT; i++) {
        g_assert_true(fabsf(whole[i]) <= 32 && whole[i] * 4 == floorf(whole[i] * 4));
        bool *mark = &seen[(int)(whole[i] * 4) + 128];
        distinct += !*mark;
        *mark = true;
        shared += whole[i] == reseeded[i];
    }
    g_assert_cmpuint(distinct, ==, 257);
    g_assert_cmpuint(shared, <, COUNT / 100);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"i", "At i = 256 the formula gives 256"},
        {"[1,300]", "300 does not fit"},
        {"1.5", "1.5 does not fit"},
        {"[]", "Item 1"},
        {"[1,,2]", "Item 2"},
        {"[1,2", "must end with"},
        {"[1] 2", "must end with"},
        {"random(9,1)", "LO up to HI"},
        {"random(1)", "random(LO,HI)"},
        {"random(-1,1)", "does not fit"},
        {"@/no/such/file", "No such file"},
        {"a[i]", "Only an expectation"},
    };
    kiln_error error;
    uint8_t values[300];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(fill(cases[i][0], KILN_UCHAR, 1, 0, sizeof values, values, &error),
                       cases[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/contents/forms", test_forms);
    g_test_add_func("/contents/random-is-seeded-varied-and-readable",
                    test_random_is_seeded_varied_and_readable);
    g_test_add_func("/contents/refusals", test_refusals);
    return g_test_run();
}
