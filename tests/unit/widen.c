#include "source/widen.h"

#include <glib.h>

static void assert_widens(const char *const (*cases)[2], size_t count)
{
    kiln_pool pool = {0};
    for (size_t i = 0; i < count; i++)
        g_assert_cmpstr(kiln_widen_text(&pool, cases[i][0]), ==, cases[i][cases[i][1] != NULL]);
    kiln_pool_clear(&pool);
}

static void test_rewrites(void)
{
    static const char *const cases[][2] = {
        {"float a; float16 b;", "double a; double16 b;"},
        {"convert_float(i) + convert_float4_rte(v).x",
         "convert_double(i) + convert_double4_rte(v).x"},
        {"1.f + .5F + 1e-5f + 0x1.8p+3f", "1. + .5 + 1e-5 + 0x1.8p+3"},
        {"native_exp(x) * half_rsqrt(x) / fast_length(v)", "exp(x) * rsqrt(x) / length(v)"},
        {"native_divide(a, b) + half_recip(a)", "kiln_divide(a, b) + kiln_recip(a)"},
        {"M_PI_F * FLT_MAX", "M_PI * ((double)FLT_MAX)"},
        {"vload_half4(i, p) + read_imagef(a, at)",
         "kiln_vload_half4(i, p) + kiln_read_imagef(a, at)"},
        {"#define REAL float\n#define HALF 0.5f\n", "#define REAL double\n#define HALF 0.5\n"},
        {"-DT=float4 -D GAIN=-2.5f", "-DT=double4 -D GAIN=-2.5"},
    };
    assert_widens(cases, G_N_ELEMENTS(cases));
}

static void test_what_stays(void)
{
    static const char *const cases[][2] = {
        {"floaty my_float float_sum x1f v.s0f"},
        {"0xff + 0x1f + 10u + 1.5"},
        {"printf(\"float 1.0f\"); /* float */ // 2.0f"},
        {"half_width + native_thing"},
        {"void lock(global int *p) { int seen = atomic_cmpxchg(p, 0, 1); }"},
        {"} unbalanced { { \"unended"},
        {""},
    };
    assert_widens(cases, G_N_ELEMENTS(cases));
}

static void test_integers_grow_where_floats_are_swapped(void)
{
    static const char *const cases[][2] = {
        {"void add(int n) { uint a = as_uint(as_float(b)); { atomic_cmpxchg((unsigned *)p); } } "
         "int c;",
         "void add(int n) { ulong a = as_ulong(as_double(b)); { atom_cmpxchg((ulong *)p); } } int "
         "c;"},
        {"{ union { unsigned int i; float f; } u; atomic_cmpxchg(p); } { int i; }",
         "{ union { unsigned long i; double f; } u; atom_cmpxchg(p); } { int i; }"},
    };
    assert_widens(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/widen/rewrites", test_rewrites);
    g_test_add_func("/widen/what-stays", test_what_stays);
    g_test_add_func("/widen/integers-grow-where-floats-are-swapped",
                    test_integers_grow_where_floats_are_swapped);
    return g_test_run();
}
