/* Failures as the drivers word them that the other tests cannot reach. */
#include "run/failure.h"
#include "base/error.h"
#include "model/result.h"
#include "source/build_log.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

static const char code[] = "float helper(float x);\n"
                           "kernel void k(global float *x) { half h = helper(SHIFT(x[0])); }\n";

static kiln_error explain(const char *options, const char *log)
{
    static const char *const extensions[] = {"cl_khr_fp16"};
    static const size_t languages[] = {120, 300};
    const kiln_abilities abilities = {extensions, 1, .languages = languages, .language_count = 2};
    const kiln_source_file file = {"a.cl", code};
    const kiln_source source = {&file, 1, .options = options, .predefined = ""};
    g_autoptr(kiln_result) result = kiln_result_new();
    g_autofree char *tidy = kiln_build_log_tidy(log, &source);
    result->build_log = tidy;
    kiln_build_log_diagnose(result);
    kiln_error error = {KILN_BUILD_FAILED, .message = "The driver's own."};
    kiln_failure_explain(&source, &(kiln_device){.name = "GPU", .type = KILN_DEVICE_GPU},
                         &abilities, NULL, result, &error);
    return error;
}

static void test_each_log_gives_its_cause(void)
{
    static const struct {
        const char *options, *log;
        kiln_status status;
        const char *says;
    } cases[] = {
        {"", "ptxas fatal   : Unresolved extern function 'helper'", KILN_BUILD_FAILED,
         "a.cl, line 1: helper is declared"},
        {"",
         "<kernel>:2:44: warning: implicit declaration of function 'SHIFT' is invalid in OpenCL\n"
         "ptxas fatal   : Unresolved extern function 'SHIFT'",
         KILN_BUILD_FAILED, "Nothing defines SHIFT"},
        {"",
         "<kernel>:2:44: warning: implicit declaration of function 'sub_group_any' is invalid\n"
         "ptxas fatal   : Unresolved extern function 'sub_group_any'",
         KILN_UNSUPPORTED, "no subgroups"},
        {"", "JIT session error: Symbols not found: [ _Z6helperf ]", KILN_BUILD_FAILED,
         "a.cl, line 1: helper is declared"},
        {"", "Cannot find symbol pasted_name in kernel library", KILN_BUILD_FAILED,
         "pasted_name is called"},
        {"", "ptxas fatal   : Unresolved extern function '_Z20sub_group_reduce_addf'",
         KILN_UNSUPPORTED,
         "GPU has no subgroups (cl_khr_subgroups), needed for sub_group_reduce_add"},
        {"", "Cannot find symbol _Z12_cl_atom_maxPU8CLglobalVll in kernel library",
         KILN_UNSUPPORTED, "no built-in function atom_max for"},
        {"",
         "<kernel>:2:5: warning: implicit declaration of function 'read_pipe' is invalid in C99",
         KILN_UNSUPPORTED, "no pipes"},
        {"", "<kernel>:2:5: error: use of type 'image3d_t' requires cl_khr_3d_image_writes support",
         KILN_UNSUPPORTED, "GPU has no cl_khr_3d_image_writes, needed in a.cl, line 2"},
        {"", "<kernel>:2:39: error: declaring variable of type 'half' is not allowed",
         KILN_BUILD_FAILED, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable"},
        {"", "<kernel>:2:5: error: use of undeclared identifier 'get_global_linear_id'",
         KILN_BUILD_FAILED, "add --options -cl-std=CL3.0"},
        {" -cl-std=CL2.2", "error: invalid value 'CL2.2' in '-cl-std=CL2.2'", KILN_UNSUPPORTED,
         "no OpenCL C 2.2"},
        {" -cl-std=CL2.0", "Invalid build option: -O9", KILN_BUILD_FAILED, "helper"},
        {" -cl-std=CL2.0", "<kernel>:2:5: error: expected ';'", KILN_BUILD_FAILED, "expected ';'."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const kiln_error error = explain(cases[i].options, cases[i].log);
        assert_contains(error.message, cases[i].says);
        g_assert_cmpint(error.status, ==, cases[i].status);
    }
}

static void test_a_version_that_the_device_lacks(void)
{
    const kiln_error error =
        explain(" -cl-std=CL2.0", "Build option -cl-std specified OpenCL C version 2.0");
    g_assert_cmpstr(error.message, ==, "GPU has no OpenCL C 2.0. It has 1.2, 3.0.");
    g_assert_cmpint(error.status, ==, KILN_UNSUPPORTED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/failure/logs", test_each_log_gives_its_cause);
    g_test_add_func("/failure/version", test_a_version_that_the_device_lacks);
    return g_test_run();
}
