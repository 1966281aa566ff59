#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

#include <unistd.h>

static kiln_context *context;

static void test_options_reach_the_compiler(void)
{
    kiln_error error;
    const kiln_build_options options = {
        .options = "-D BASE=40 -DTYPE=\"unsigned int\" -D EXTRA -cl-mad-enable"};
    kiln_program *program = NULL;
    assert_ok(program = kiln_program_build(
                  context, "kernel void k(global TYPE *out) { *out = BASE + 2 * EXTRA; }", &options,
                  NULL, &error));
    unsigned out = 0;
    const kiln_arg arg = kiln_arg_out(&out, sizeof out);
    assert_ok(kiln_launch(kiln_program_kernel(program, NULL, NULL), &arg, 1,
                          &(kiln_range){.global = {1}}, &error));
    g_assert_cmpuint(out, ==, 42);
    kiln_program_free(program);
}

static void test_log_on_success_follows_the_source(void)
{
    static const char source[] =
        "\n\n#warning mind this\nkernel void k(global int *out) { *out = 1; }";
    for (size_t skipped = 0; skipped <= 2;
         skipped++) { /* PoCL's cache would replay the first log */
        kiln_error error;
        g_autofree char *log = NULL;
        kiln_program *program = NULL;
        assert_ok(program =
                      kiln_program_build(context, source + skipped,
                                         &(kiln_build_options){.path = "mine.cl"}, &log, &error));
        g_autofree char *expected =
            g_strdup_printf("mine.cl:%zu:2: warning: mind this", 3 - skipped);
        assert_contains(log, expected);
        kiln_program_free(program);
    }
}

static size_t count_descriptors(void)
{
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    size_t count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

static void test_an_edited_header_is_compiled_again(void)
{
    g_autofree char *header = NULL;
    close(g_file_open_tmp("kiln XXXXXX.h", &header, NULL));
    g_autofree char *code = g_strdup_printf(
        "#define HEADER \"%s\"\n#include HEADER\nkernel void k(global int *out) { *out = V; }",
        header);
    g_autoptr(kiln_experiment) experiment =
        EXPERIMENT("code", code, "size", "1", "expect.out", "1");
    const size_t descriptors = count_descriptors();
    for (size_t run = 0; run < 3; run++) {
        g_assert_true(
            g_file_set_contents(header, run == 1 ? "#define V 2" : "#define V 1", -1, NULL));
        g_autoptr(kiln_result) result = kiln_run(context, experiment, NULL);
        g_assert_cmpint(result->status, ==, run == 1 ? KILN_WRONG : KILN_VERIFIED);
    }
    g_assert_cmpuint(count_descriptors(), ==, descriptors);
    unlink(header);
}

static void test_log_on_failure(void)
{
    kiln_error error;
    g_autofree char *log = NULL;
    g_assert_null(kiln_program_build(context, "kernel void k(global int *out)\n{ *out = oops; }",
                                     NULL, &log, &error));
    g_assert_cmpint(error.status, ==, KILN_BUILD_FAILED);
    assert_contains(log, "source.cl:2:10: error: use of undeclared identifier 'oops'");
    assert_contains(error.message, "CL_BUILD_PROGRAM_FAILURE");
}

static void test_options_that_crash_drivers(void)
{
    static const char *const cases[][2] = {{"-I", "needs a folder"},
                                           {"-D", "needs a name"},
                                           {"-D -w", "needs a name"},
                                           {"-D=1", "needs a name"},
                                           {"fast", "start with a dash"},
                                           {"-I /no/such", "does not exist"},
                                           {"-cl-no-such-option", "-cl-no-such-option"}};
    kiln_error error;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(kiln_program_build(context, "kernel void k() {}",
                                          &(kiln_build_options){.options = cases[i][0]}, NULL,
                                          &error),
                       cases[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    context = kiln_context_open(NULL, NULL);
    g_assert_nonnull(context);
    g_test_add_func("/program/options-reach-the-compiler", test_options_reach_the_compiler);
    g_test_add_func("/program/log-on-success-follows-the-source",
                    test_log_on_success_follows_the_source);
    g_test_add_func("/program/edited-header", test_an_edited_header_is_compiled_again);
    g_test_add_func("/program/log-on-failure", test_log_on_failure);
    g_test_add_func("/program/options-that-crash-drivers", test_options_that_crash_drivers);
    const int status = g_test_run();
    kiln_context_free(context);
    return status;
}
