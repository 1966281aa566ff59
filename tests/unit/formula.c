#include "base/formula.h"
#include "base/bounds.h"
#include "tests/support/assertions.h"

#include <math.h>

static kiln_lookup look_up(void *user_data, const char *name, double *value, kiln_error *error)
{
    (void)user_data, (void)error;
    *value = 100;
    return strcmp(name, "n") == 0 ? KILN_NAME_FOUND : KILN_NAME_UNKNOWN;
}

static void gather_squares(const void *array, const double *indices, size_t count, double *values)
{
    (void)array;
    for (size_t k = 0; k < count; k++)
        values[k] = indices[k] * indices[k];
}

static bool find_array(void *user_data, const char *name, kiln_formula_array *array)
{
    (void)user_data;
    *array = (kiln_formula_array){"squares", 50, .gather = gather_squares};
    return strcmp(name, "squares") == 0;
}

static const kiln_scope scope = {look_up, find_array, .per_element = true, .columns = 4,
                                 .components = 2};

static bool evaluate(const char *text, double index, double *value, kiln_error *error)
{
    kiln_pool pool = {0};
    const kiln_formula *formula = kiln_formula_parse(&pool, text, &scope, error);
    const bool ok = formula && kiln_formula_evaluate(formula, &index, 1, value, error);
    kiln_pool_clear(&pool);
    return ok;
}

static void test_values(void)
{
    static const struct {
        const char *text;
        double at_13;
    } cases[] = {
        {"1+2*3", 7},
        {"(1+2)*3", 9},
        {"10-4-3", 3},
        {"64/4/2", 8},
        {"i/2", 6.5},
        {"-i%5", -3},
        {"7.5%2", 1.5},
        {"- -i", 13},
        {"2*-i", -26},
        {" n - i ", 87},
        {"floor(-1.5)", -2},
        {"ceil(n/16)*16", 112},
        {"min(i,4)+max(i,20)", 24},
        {"abs(-2)+sqrt(49)", 9},
        {"pow(2,10)", 1024},
        {"exp(0)+log(1)", 1},
        {"sin(0)+cos(pi)", -1},
        {"1M+1Ki+.5f", 1001024.5},
        {"0xff", 255},
        {"row", 1},
        {"col", 2},
        {"squares[i+1]", 196},
        {"squares[squares[2]]", 16},
        {"FLOOR(i/2)", 6},
        {"tanh(0)+tanh(inf)", 1},
        {"(i<13)+2*(i<=13)+4*(i>13)+8*(i>=13)+16*(i==13)+32*(i!=13)", 26},
        {"n%4==0", 1},
        {"1+2<2*2", 1},
        {"0==1<0", 1},
        {"3>2>1", 0},
        {"1||0&&0", 1},
        {"2&&3==3", 1},
        {"!i+1", 1},
        {"-!!i", -1},
        {"!-0", 1},
        {"nan==nan", 0},
        {"nan?1:2", 1},
        {"0||0?1:2+3", 5},
        {"i<5 ? 1 : i<20 ? 2 : 3", 2},
        {"1 ? 0 ? 4 : 5 : 6", 5},
        {"i>13 ? squares[i-14] : 7", 7},
        {"1+(i<14 ? 7 : squares[i-14])", 8},
        {"i>13 && squares[i-14]>0", 0},
        {"i<14 || squares[i-14]>0", 1},
        {"0 ? (1 ? squares[-1] : 0) : 3", 3},
        {"0 && 1 && squares[squares[50]]", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        kiln_error error;
        double value = NAN;
        assert_ok(evaluate(cases[i].text, 13, &value, &error));
        g_assert_cmpfloat(value, ==, cases[i].at_13);
    }
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"", "ends where a number"},
        {"1+", "ends where a number"},
        {"(1", "')'"},
        {"1 2", "an operator at “2”"},
        {"i^2", "pow(x, y)"},
        {"i**2", "pow(x, y)"},
        {"0,5", "Decimals take a point"},
        {"m", "“m” is not a known name"},
        {"tan(1)", "no function “tan”"},
        {"min(1)", "','"},
        {"squares", "needs an index"},
        {"b[0]", "no array “b”"},
        {"squares[50]", "the last is squares[49]"},
        {"squares[i-14]", "squares[-1]"},
        {"i>0 ? squares[i-14] : 0", "squares[-1]"},
        {"(0 ? 1 : 2) + squares[-1]", "squares[-1]"},
        {"0 && 1 || squares[50]", "squares[50]"},
        {"n%4=0", "To compare, write =="},
        {"i=<3", "To compare, write =="},
        {"i>0 & i<5", "write && or ||"},
        {"i?1", "':'"},
    };
    kiln_error error;
    double value = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(evaluate(cases[i][0], 13, &value, &error), cases[i][1]);
}

static void test_a_block_takes_both_branches(void)
{
    kiln_pool pool = {0};
    kiln_error error;
    double values[3];
    const kiln_formula *formula =
        kiln_formula_parse(&pool, "i>0 ? squares[i-1] : -1", &scope, NULL);
    assert_ok(kiln_formula_evaluate(formula, (double[]){3, 0, 5}, 3, values, &error));
    g_assert_true(values[0] == 4 && values[1] == -1 && values[2] == 16);
    formula = kiln_formula_parse(&pool, "i>0 ? pow(2,60) : 1", &scope, NULL);
    g_assert_true(kiln_formula_is_exact(formula, 0));
    g_assert_false(kiln_formula_is_exact(formula, 1));
    kiln_pool_clear(&pool);
}

static char *nest(const char *opening, size_t depth)
{
    GString *text = g_string_new("1");
    for (size_t i = 0; i < depth; i++)
        g_string_append_c(g_string_prepend(text, opening), ')');
    return g_string_free(text, FALSE);
}

static void test_limits(void)
{
    kiln_error error;
    double value = 0;
    g_autofree char *deepest = nest("1+(", KILN_MAX_FORMULA_DEPTH - 1);
    assert_ok(evaluate(deepest, 0, &value, &error));
    g_assert_cmpfloat(value, ==, KILN_MAX_FORMULA_DEPTH);
    g_autofree char *too_many_terms = nest("1+2*(", KILN_MAX_FORMULA_DEPTH / 2);
    assert_refused(evaluate(too_many_terms, 0, &value, &error), "64 levels");
    g_autofree char *too_deep = nest("(", KILN_MAX_FORMULA_DEPTH + 1);
    assert_refused(evaluate(too_deep, 0, &value, &error), "64 levels");
    g_autofree char *too_many_nots = g_strnfill(KILN_MAX_FORMULA_LENGTH, '!');
    assert_refused(evaluate(too_many_nots, 0, &value, &error), "64 levels");
    g_autofree char *too_long = g_strnfill(KILN_MAX_FORMULA_LENGTH + 1, '-');
    assert_refused(evaluate(too_long, 0, &value, &error), "4096 characters");
}

static void test_lists(void)
{
    kiln_error error;
    double numbers[3];
    g_assert_cmpuint(kiln_formula_numbers("min(n,16), n/2", &scope, numbers, 3, &error), ==, 2);
    g_assert_cmpfloat(numbers[0], ==, 16);
    g_assert_cmpfloat(numbers[1], ==, 50);
    assert_refused(kiln_formula_numbers("1,2,3,4", &scope, numbers, 3, &error), "an operator");
    g_assert_true(kiln_formula_mentions("n/lx", "lx"));
    g_assert_false(kiln_formula_mentions("flx+lx2", "lx"));
}

static void test_error_bounds(void)
{
    static const struct {
        const char *text;
        double at_100; /* in units of epsilon */
    } cases[] = {
        {"i", 0},
        {"0.5", 0.5},
        {"i+1", 101},
        {"2*(squares[10]-n)", 200}, /* it survives cancelling */
        {"squares[2]*squares[3]", 3 * 36},
        {"max(squares[10]-n, 0)", 100},
        {"max(squares[10]-200, 0)", 0},
        {"min(squares[3], 50)", 9},
        {"pow(squares[1], 120)", 120 + 16},
        {"sqrt(squares[2])", 1 + 3 * 2},
        {"log(squares[1])", 1},
        {"i>0 ? squares[3] : squares[-1]", 9},
        {"floor(squares[3])+(squares[3]>9)", 9},
        {"i*2654435761%7", 0},
    };
    kiln_pool pool = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const kiln_formula *formula = kiln_formula_parse(&pool, cases[i].text, &scope, NULL);
        g_assert_cmpfloat(KILN_FORMULA_ULPS * kiln_formula_magnitude(formula, 100), ==,
                          cases[i].at_100);
    }
    kiln_pool_clear(&pool);
}

static void test_flushing(void)
{
    kiln_pool pool = {0};
    double value = 0;
    const kiln_formula *formula = kiln_formula_parse(&pool, "i*1e-30/1e10*1e40+1", &scope, NULL);
    g_assert_true(kiln_formula_flushed(formula, 100, &value) && value == 1);
    g_assert_true(kiln_formula_flushed(formula, 200, &value) && value > 200);
    kiln_pool_clear(&pool);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formula/values", test_values);
    g_test_add_func("/formula/mistakes", test_mistakes);
    g_test_add_func("/formula/a-block-takes-both-branches", test_a_block_takes_both_branches);
    g_test_add_func("/formula/limits", test_limits);
    g_test_add_func("/formula/lists", test_lists);
    g_test_add_func("/formula/error-bounds", test_error_bounds);
    g_test_add_func("/formula/flushing", test_flushing);
    return g_test_run();
}
