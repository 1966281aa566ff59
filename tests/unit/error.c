#include "base/error.h"
#include "tests/support/assertions.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>

static void test_every_code_is_explained(void)
{
    for (int code = CL_MAX_SIZE_RESTRICTION_EXCEEDED; code <= 0; code++) {
        const bool assigned = code >= CL_KERNEL_ARG_INFO_NOT_AVAILABLE || code <= CL_INVALID_VALUE;
        g_assert_cmpint(g_str_has_prefix(kiln_cl_error_name(code), "CL_"), ==, assigned);
        g_assert_true(g_str_has_suffix(kiln_cl_error_explanation(code), "."));
    }
}

#define ASSERT_NAMED(code) g_assert_cmpstr(kiln_cl_error_name(code), ==, #code)

static void test_names_match_the_headers(void)
{
    ASSERT_NAMED(CL_DEVICE_NOT_FOUND);
    ASSERT_NAMED(CL_BUILD_PROGRAM_FAILURE);
    ASSERT_NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    ASSERT_NAMED(CL_INVALID_VALUE);
    ASSERT_NAMED(CL_INVALID_KERNEL_ARGS);
    ASSERT_NAMED(CL_INVALID_WORK_GROUP_SIZE);
    ASSERT_NAMED(CL_INVALID_GLOBAL_WORK_SIZE);
    ASSERT_NAMED(CL_INVALID_SPEC_ID);
    ASSERT_NAMED(CL_PLATFORM_NOT_FOUND_KHR);
}

static void test_message(void)
{
    kiln_error error;
    kiln_error_set_cl(&error, CL_INVALID_WORK_GROUP_SIZE, "launch");
    assert_contains(error.message,
                    "Could not launch (CL_INVALID_WORK_GROUP_SIZE, -54). The work-group");
    g_assert_cmpint(error.cl_code, ==, -54);
    g_autofree char *huge = g_strnfill(2 * sizeof error.message, 'x');
    kiln_error_append(&error, "%s", huge);
    kiln_error_prefix(&error, "here: ");
    g_assert_true(g_str_has_prefix(error.message, "here: Could not"));
    g_assert_cmpuint(strlen(error.message), ==, sizeof error.message - 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/error/every-code-is-explained", test_every_code_is_explained);
    g_test_add_func("/error/names-match-the-headers", test_names_match_the_headers);
    g_test_add_func("/error/message", test_message);
    return g_test_run();
}
