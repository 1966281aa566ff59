#include "tests/support/assertions.h"

static const kiln_platform platforms[] = {
    {.version = "1.2"}, {.version = "OpenCL 3.0 PoCL 3.1"}, {.version = "3.0"}};
static const kiln_device devices[] = {
    {"0:0", "Oclgrind Simulator", "Oclgrind", 0, .type = KILN_DEVICE_SIMULATOR, .emulated = true},
    {"0:1", "llvmpipe", "rusticl", 0, .type = KILN_DEVICE_CPU, .emulated = true,
     .compute_units = 64},
    {"1:0", "basic-EPYC", "Portable", 1, .type = KILN_DEVICE_CPU, .compute_units = 1},
    {"1:1", "pthread-EPYC", "Portable", 1, .type = KILN_DEVICE_CPU, .compute_units = 2},
    {"2:0", "Built-in", "Vendor", 2, .type = KILN_DEVICE_GPU, .compute_units = 200,
     .shares_host_memory = true},
    {"2:1", "Card H100", "Vendor", 2, .type = KILN_DEVICE_GPU, .compute_units = 132},
};

static const char *choose(size_t device_count, const char *choice, kiln_error *error)
{
    const kiln_device_list list = {platforms, G_N_ELEMENTS(platforms), devices, device_count};
    const kiln_device *device = kiln_device_list_choose(&list, choice, error);
    return device ? device->id : NULL;
}

static void test_default_prefers_real_hardware(void)
{
    static const char *const best_of_first[] = {NULL, "0:0", "0:1", "1:0", "1:1", "2:0", "2:1"};
    for (size_t count = 0; count < G_N_ELEMENTS(best_of_first); count++)
        g_assert_cmpstr(choose(count, NULL, NULL), ==, best_of_first[count]);
}

static void test_choices(void)
{
    static const char *const cases[][2] = {{"CPU", "1:1"},     {"gpu", "2:1"},  {"1:0", "1:0"},
                                           {"basic", "1:0"},   {"h100", "2:1"}, {"100", "2:1"},
                                           {"RUSTICL", "0:1"}, {"pocl", "1:1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(choose(6, cases[i][0], NULL), ==, cases[i][1]);
}

static void test_environment(void)
{
    kiln_error error;
    g_setenv("KILN_DEVICE", "basic", TRUE);
    g_assert_cmpstr(choose(6, NULL, NULL), ==, "1:0");
    g_assert_cmpstr(choose(6, "gpu", NULL), ==, "2:1");
    assert_refused(choose(1, NULL, &error), "from KILN_DEVICE");
    g_unsetenv("KILN_DEVICE");
}

static void test_no_match(void)
{
    kiln_error error;
    assert_refused(choose(4, "gpu", &error), "1:1 (pthread-EPYC, cpu)");
    assert_refused(choose(6, "7:0", &error), "No device matches “7:0”");
    g_assert_null(choose(0, "cpu", &error));
    g_assert_cmpint(error.status, ==, KILN_NO_DEVICE);
    assert_contains(error.message, "pocl-opencl-icd");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_unsetenv("KILN_DEVICE");
    g_test_add_func("/device/default-prefers-real-hardware", test_default_prefers_real_hardware);
    g_test_add_func("/device/choices", test_choices);
    g_test_add_func("/device/environment", test_environment);
    g_test_add_func("/device/no-match", test_no_match);
    return g_test_run();
}
