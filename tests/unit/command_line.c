#include "workbench/experiment/command_line.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

static void test_a_shell_reads_it_back(void)
{
    g_autoptr(kiln_experiment) experiment =
        EXPERIMENT("source", "/my folder/it's.cl", "size", "1M", "arg.x", "$(id)*[1]", "define.T",
                   "unsigned int", "launches", "3", "title", "Left out");
    g_autofree char *command = kiln_experiment_to_command(experiment, NULL);
    g_autofree char *script = g_strconcat("kiln() { printf '<%s>' \"$@\"; }; ", command, NULL);
    g_autofree char *words = NULL;
    g_assert_true(g_spawn_sync(NULL, (char **)(const char *[]){"/bin/sh", "-c", script, NULL}, NULL,
                               0, NULL, NULL, &words, NULL, NULL, NULL));
    g_assert_cmpstr(
        words, ==,
        "<run></my folder/it's.cl><-D><T=unsigned int><-n><1M><-a><x=$(id)*[1]><--launches><3>");
}

static void test_a_pipeline_has_none(void)
{
    kiln_error error;
    g_autoptr(kiln_experiment) experiment = EXPERIMENT("source", "a.cl");
    kiln_experiment_add_step(experiment, "first", NULL);
    assert_refused(kiln_experiment_to_command(experiment, &error), "Save it");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/command-line/a-shell-reads-it-back", test_a_shell_reads_it_back);
    g_test_add_func("/command-line/a-pipeline-has-none", test_a_pipeline_has_none);
    return g_test_run();
}
