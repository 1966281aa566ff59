/* The window, with a worker that cannot see the user's files. */
#include "tests/gui/driver.h"

#include <glib/gstdio.h>

static const char *write_project(const char *save)
{
    g_assert_cmpint(g_mkdir_with_parents(scratch_path("project"), 0700), ==, 0);
    g_setenv("KILN_TEST_HIDDEN", scratch_path("project"), TRUE);
    scratch_file("project/factor.h", "#define FACTOR 3\n");
    scratch_file("project/in.csv", "1.5\n2.5\n");
    scratch_file("project/scale.cl", "#include \"factor.h\"\nkernel void scale(global float *x) { "
                                     "x[get_global_id(0)] *= FACTOR; }\n");
    g_autofree char *text = g_strdup_printf(
        "[experiment]\nsource = scale.cl\narg.x = @in.csv\nexpect.x = [4.5, 7.5]\nsave.x = %s\n",
        save);
    return scratch_file("project/scale.kiln", text);
}

/* Clients read the environment when they start. */
static void reopen_with(const char *experiment)
{
    close_window();
    open_window();
    open_target(experiment);
}

static void files_travel_both_ways(void)
{
    reopen_with(write_project("out.csv"));
    run_expecting("Saved x in");
    g_assert_true(file_has(scratch_path("project/out.csv"), "4.5\n7.5\n"));
    g_assert_true(g_file_test(scratch_path("project.hidden"), G_FILE_TEST_EXISTS));
    scratch_file("project/factor.h", "#define FACTOR 2\n");
    run_expecting("element 0 is 3");
}

static void another_file_is_replaced_only_when_the_user_agrees(void)
{
    const char *notes = scratch_file("notes.txt", "my own words\n");
    reopen_with(write_project("../notes.txt"));
    run_expecting("is no data file");
    wait_until(the_dialog() && shows("dialog", "notes.txt"));
    answer("Cancel");
    run_expecting("is no data file");
    g_assert_true(file_has(notes, "my own words"));
    wait_until(the_dialog());
    answer("Write");
    expect_verdict("Saved x in");
    g_assert_true(file_has(notes, "4.5\n7.5\n"));
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/bundles/both-ways", files_travel_both_ways},
        {"/bundles/consent", another_file_is_replaced_only_when_the_user_agrees},
    };
    g_setenv("LD_PRELOAD", g_getenv("KILN_BLINDFOLD"), TRUE);
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
