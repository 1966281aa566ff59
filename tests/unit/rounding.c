#include "judge/rounding.h"

#include <glib.h>
#include <math.h>

/* An element that differs, beside a neighbour that matches. */
typedef struct {
    const char *story;
    kiln_difference ruling;
    double got, wanted;
    double got_wide, wanted_wide;
    double sensitivity, slack;
    double neighbour; /* 1 if it is not given */
    double neighbour_noise;
    bool calls_loose_functions;
    double terms; /* none for a kernel without a loop */
} example;

#define ROUNDING KILN_DIFFERENCE_ROUNDING
#define UNDECIDED KILN_DIFFERENCE_UNDECIDED
#define INACCURATE KILN_DIFFERENCE_INACCURATE
#define MISTAKE KILN_DIFFERENCE_MISTAKE

static void assert_ruling(const example *it, kiln_pedigree pedigree, kiln_measured measured)
{
    const double other = it->neighbour != 0 ? it->neighbour : 1;
    const bool in_double = measured == KILN_MEASURED_IN_DOUBLE;
    kiln_evidence evidence = {
        .scalar = KILN_FLOAT,
        .pedigree = pedigree,
        .count = 2,
        .got = (double[]){it->got, other},
        .wanted = (double[]){it->wanted, other},
        .slack = (double[]){it->slack, 0},
        .scale = fmax(other, isfinite(it->wanted) ? fabs(it->wanted) : 0),
        .input_scale = 1,
        .terms = it->terms,
        .method = {it->calls_loose_functions, .may_drift = it->terms > 0},
        .differences = (unsigned char[]){MISTAKE, KILN_DIFFERENCE_NONE},
        .measured = measured,
        .got_wide = (double[]){it->got_wide, other + it->neighbour_noise},
        .wanted_wide = pedigree == KILN_PEDIGREE_KERNEL ? (double[]){it->wanted_wide, other} : NULL,
        .sensitivity = (double[]){it->sensitivity, in_double ? 0 : it->neighbour_noise},
    };
    const kiln_ruling ruling = kiln_evidence_weigh(&evidence);
    if (ruling.worst != it->ruling)
        g_test_fail_printf("%s: ruled %d, not %d", it->story, ruling.worst, it->ruling);
    g_assert_cmpint(evidence.differences[0], ==, ruling.worst);
    g_assert_cmpint(evidence.differences[1], ==, KILN_DIFFERENCE_NONE);
    g_assert_cmpint(ruling.allowed > 0, ==, ruling.worst == ROUNDING);
}

static void test_two_kernels_in_double(void)
{
    static const example examples[] = {
        {"they agree in double", ROUNDING, 1.00001, 1, 1, .wanted_wide = 1},
        {"the difference stays", MISTAKE, 1.000001, 1, 1.000001, .wanted_wide = 1},
        {"a constant of 8 digits", ROUNDING, 1.000001, 1, 1 + 2e-7, 1, .sensitivity = 1e-7},
        {"a threshold", MISTAKE, 1.01, 1, 1.01, 1, .sensitivity = 0.01},
        {"an unstable form", INACCURATE, 1.01, 1, 1, .wanted_wide = 1},
        {"a million terms", ROUNDING, 1.01, 1, 1, 1, .terms = 1e6},
        {"both as bad", ROUNDING, 1.004, 0.997, 1, .wanted_wide = 1},
        {"neither keeps a digit", UNDECIDED, 1.5, 0.6, 1, .wanted_wide = 1},
        {"the reference overflows", ROUNDING, 1, INFINITY, 1, .wanted_wide = 1},
        {"the kernel overflows", INACCURATE, INFINITY, 1, 1, .wanted_wide = 1},
        {"NaN in both precisions", MISTAKE, NAN, 1, NAN, .wanted_wide = 1},
        {"a small one is wrong", MISTAKE, 0, 1, 0, 1, .neighbour = 1e9},
        {"and a huge one rounds", MISTAKE, 0, 1, 0, 1, .neighbour = 1e20, .neighbour_noise = 1e13},
        {"a tail loses its digits", ROUNDING, 0, 1e-9, 1e-9, .wanted_wide = 1e-9},
        {"a small one loses them", UNDECIDED, 0, 1e-4, 1e-4, .wanted_wide = 1e-4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        assert_ruling(&examples[i], KILN_PEDIGREE_KERNEL, KILN_MEASURED_IN_DOUBLE);
}

static void test_a_formula_in_double(void)
{
    static const example examples[] = {
        {"a long sum", ROUNDING, 1.0001, 1, 1, .slack = 5e-7},
        {"a lost term", MISTAKE, 1.0001, 1, 1.00001, .slack = 5e-7},
        {"off by one among huge terms", MISTAKE, 2, 1, 2, .slack = 4},
        {"the formula itself keeps no digit", UNDECIDED, 0, 1, 1, .slack = 4},
        {"all should be zero", ROUNDING, 1e-7, 0, 1e-16, .neighbour = 1e-20},
        {"all should be zero, and is not", MISTAKE, 1e-7, 0, 1e-7, .neighbour = 1e-20},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        assert_ruling(&examples[i], KILN_PEDIGREE_EXACT, KILN_MEASURED_IN_DOUBLE);
}

static void test_data_in_double(void)
{
    static const example examples[] = {
        {"rounded like the kernel", ROUNDING, 1.000001, 0.999997, .got_wide = 1},
        {"rounded more", UNDECIDED, 1.0000001, 0.99998, .got_wide = 1},
        {"nothing to round", MISTAKE, 1, 0.99998, .got_wide = 1},
        {"another pow", ROUNDING, 1, 1.000003, 1, .calls_loose_functions = true},
        {"beside a huge one's rounding", MISTAKE, 0, 1, 0, .neighbour = 1e9, .neighbour_noise = 30},
        {"an unstable form", INACCURATE, 1.1, 1.000002, .got_wide = 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        assert_ruling(&examples[i], KILN_PEDIGREE_FOREIGN, KILN_MEASURED_IN_DOUBLE);
}

static void test_nudging(void)
{
    static const example examples[] = {
        {"as far as a nudge", ROUNDING, 1.000002, 1, .sensitivity = 1e-6},
        {"as far as a neighbour's", ROUNDING, 1.000002, 1, .neighbour_noise = 1e-6},
        {"further", MISTAKE, 1.0001, 1, .sensitivity = 1e-6},
        {"further, after a loop", UNDECIDED, 1.0001, 1, .sensitivity = 1e-6, .terms = 1},
        {"coarse", MISTAKE, 1.001, 1, .sensitivity = 1e-6, .terms = 1},
        {"coarse, on touchy inputs", UNDECIDED, 1.001, 1, .sensitivity = 1e-3},
        {"coarse, after a million terms", UNDECIDED, 1.01, 1, .terms = 1e6},
        {"gross, after a million terms", MISTAKE, 1.1, 1, .terms = 1e6},
        {"a threshold", MISTAKE, 0, 1, .sensitivity = 1},
        {"beside a huge one", UNDECIDED, 0, 1, .neighbour = 1e9, .neighbour_noise = 100},
        {"infinite", MISTAKE, INFINITY, 1, .sensitivity = 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        assert_ruling(&examples[i], KILN_PEDIGREE_KERNEL, KILN_MEASURED_BY_NUDGING);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rounding/two-kernels-in-double", test_two_kernels_in_double);
    g_test_add_func("/rounding/a-formula-in-double", test_a_formula_in_double);
    g_test_add_func("/rounding/data-in-double", test_data_in_double);
    g_test_add_func("/rounding/nudging", test_nudging);
    return g_test_run();
}
