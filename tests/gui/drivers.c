/* Machines whose drivers are missing or broken. */
#include "tests/gui/driver.h"

static void reopen_with_vendors_beside(const char *path)
{
    close_window();
    g_autofree char *vendors = g_path_get_dirname(path);
    g_setenv("OCL_ICD_VENDORS", vendors, TRUE);
    open_window();
}

static void with_no_device_it_says_what_to_fix_and_still_edits(void)
{
    reopen_with_vendors_beside(scratch_file("stale/gone.icd", "libgone.so.1\n"));
    wait_until(shows("no_device_page", "pocl-opencl-icd"));
    g_assert_true(shows("no_device_page", "libgone.so.1"));
    g_assert_false(is_enabled("run"));
    g_assert_true(shows("build_label", "Not built"));

    const char *path = scratch_copy("tests/inputs/mistakes/typo.cl");
    open_target(path);
    edit_source("otu", "out");
    act("win.save", NULL);
    g_assert_true(file_has(path, "2 * out[i]"));
}

static void a_crashing_driver_is_named_and_the_other_runs(void)
{
    const char *library = scratch_path("crash-listing.so");
    g_autoptr(GFile) mock = g_file_new_for_path(g_getenv("KILN_MOCK_DRIVER"));
    g_autoptr(GFile) copy = g_file_new_for_path(library);
    g_assert_true(g_file_copy(mock, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
    scratch_file("mixed/broken.icd", library);
    reopen_with_vendors_beside(scratch_file("mixed/pocl.icd", "libpocl.so.2\n"));
    g_assert_true(shows("left_out", "Left out"));
    g_assert_true(shows("left_out", "broken.icd"));
    run_expecting("Verified");

    act("win.diagnose", NULL);
    wait_until(shows("dialog/KilnDoctorPage", "broken.icd"));
    g_assert_true(shows("dialog/KilnDoctorPage", "crashed"));
    gtk_window_close(the_dialog());
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/drivers/none", with_no_device_it_says_what_to_fix_and_still_edits},
        {"/drivers/left-out", a_crashing_driver_is_named_and_the_other_runs},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
