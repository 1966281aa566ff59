/* Inside's profile, and what else rests on one: the margin, limits and reports. */
#include "tests/gui/looking.h"

#define SETTINGS "kernel = gather\nsize = 64\nlocal = 64\ncount.x = 8 * n\nrepeat = 1\n"

static const char gather[] = "kernel void gather(global const float *x, global float *out)\n{\n"
                             "    size_t i = get_global_id(0);\n"
                             "    float sum = 0;\n"
                             "    for (int k = 0; k < 3; k++)\n"
                             "        sum += x[8 * i + k];\n"
                             "    out[i] = sum;\n}\n"
                             "kernel void copy(global const float *x, global float *out)\n{\n"
                             "    out[get_global_id(0)] = x[get_global_id(0)];\n}\n";

static void put_cursor_on(guint64 line)
{
    act("win.go-to", "(tt)", line, (guint64)1);
}

static void assert_strided_profile(void)
{
    expect_shown("summary/findings", "Line 6 reads x");
    expect_shown("summary/totals", "Read: 768 bytes");
    expect_shown("summary/model", "not a measurement: warps of 32, sectors of 32 bytes");
    expect_shown("first_panel/area", "32 sectors where 4 would do");
    g_assert_cmpstr(note_on(6), ==, "32 sectors");
    g_assert_cmpuint(marked_line(), ==, 6);
}

static void the_picture_and_the_editor_follow_each_other(void)
{
    if (lacks_recorder())
        return;
    open_experiment(gather, SETTINGS);
    press("alt+4");
    wait_until(gtk_widget_get_mapped(find("profile_view")));
    assert_strided_profile();
    gtk_spin_button_set_value(find("first_panel/request_entry"), 3);
    expect_shown("first_panel/area", "request 3 of 3");

    put_cursor_on(7);
    expect_shown("first_panel/area", "Line 7 writes out");
    g_assert_cmpuint(marked_line(), ==, 7);
    activate_row("summary/findings", 0);
    g_assert_cmpuint(marked_line(), ==, 6);
    click("first_panel/save_button");
    save_under("request.svg");
    gtk_widget_activate_action(find("inside_page"), "results.copy", NULL);
    g_autofree char *copied = dup_clipboard();
    g_assert_nonnull(strstr(copied, "6\tx\tglobal read\t6\t32 sectors (4 would do)"));

    act("win.export-report", NULL); /* with no run */
    save_under("alone.html");
    g_assert_true(file_has(scratch_path("alone.html"), "32 sectors (4 would do)"));

    type_into("warp", "64");
    wait_until(g_str_equal(note_on(6), "64 sectors"));
    expect_shown("summary/model", "warps of 64");
}

static void two_profiles_stand_side_by_side(void)
{
    if (lacks_recorder())
        return;
    open_experiment(gather, SETTINGS);
    act("win.profile", NULL);
    wait_for_inside();
    gtk_widget_activate_action(find("rival"), "rival.keep", NULL);
    edit_source("8 * i + k", "i + 64 * k");
    g_assert_cmpstr(note_on(6), ==, "");
    g_assert_cmpuint(marked_line(), ==, 0);
    expect_shown("origin_note", "earlier profile, of other source code");
    wait_until(shows("first_panel/area", "Coalesced"));
    g_assert_false(gtk_widget_get_visible(find("origin_note")));
    expect_shown("second_panel/area", "gather, as kept");
    expect_shown("second_panel/area", "32 sectors where 4 would do");

    gtk_widget_activate_action(find("rival"), "rival.sibling", "s", "copy");
    wait_for_inside();
    expect_shown("second_panel/area", "Line 11 reads x");
    type_into("warp", "16");
    wait_until(shows("second_panel/area", "2 sectors"));
    click("second_panel/close_button");
    g_assert_true(gtk_widget_get_mapped(find("summary")));
}

static void a_profile_stops_and_gives_way_to_a_run(void)
{
    if (lacks_recorder())
        return;
    open_experiment(gather, SETTINGS);
    act("win.profile", NULL);
    act("win.stop", NULL);
    expect_shown("notice", "Why Is It Slow?");
    act("win.profile", NULL);
    act("win.run", NULL);
    wait_until(is_enabled("run"));
    expect_shown("notice", "Profiling…");
    wait_for_inside();
    assert_strided_profile();

    type_into("banks", "16"); /* which says nothing about the run */
    g_assert_false(shows("verdict_bar", "Earlier"));
    type_into("banks", "");
    act("win.export-report", NULL);
    save_under("report.html");
    g_assert_true(file_has(scratch_path("report.html"), "32 sectors (4 would do)"));
}

static void an_undone_edit_ends_its_profile(void)
{
    if (lacks_recorder())
        return;
    open_experiment(gather, SETTINGS);
    act("win.profile", NULL);
    wait_for_inside();
    edit_source("k < 3; k++", "k < 3; k += 0");
    wait_for_build();
    g_assert_true(is_enabled("stop"));
    edit_source("k += 0", "k++");
    wait_for_build();
    wait_for_inside();
    assert_strided_profile();
}

static void choosing_the_tab_calls_no_python(void)
{
    if (lacks_recorder())
        return;
    scratch_file("make.py", "def inputs(n):\n    return {}\n");
    open_experiment(gather, SETTINGS "inputs = make.py\n");
    press("alt+4");
    wait_until(gtk_widget_get_mapped(find("notice")));
    expect_shown("notice", "Why Is It Slow?");
}

static void a_run_is_held_to_its_limits(void)
{
    if (lacks_recorder())
        return;
    open_experiment(gather, SETTINGS "arg.x = 1\nexpect.out = 3\nlimit.sectors = 4\n");
    g_assert_true(field_holds("limit.sectors", "4"));
    run_expecting("Line 6 takes 32 sectors a request to read x, and the limit is 4.");
    expect_shown("verdict_bar", "Over a limit");
    g_assert_false(shows("verdict_bar", "Wrong") || shows("runs_table", "Wrong"));
    click("profile_button");
    wait_for_inside();
    expect_shown("summary/warning", "the limit is 4");
    assert_strided_profile();
}

static void it_says_what_to_install(void)
{
    if (g_test_subprocess()) {
        act("win.profile", NULL);
        expect_shown("notice", "apt install oclgrind");
        g_assert_false(is_enabled("stop"));
        return;
    }
    g_setenv("KILN_CHECKER", "/nowhere", TRUE);
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_unsetenv("KILN_CHECKER");
    g_test_trap_assert_passed();
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/profiling/picture", the_picture_and_the_editor_follow_each_other},
        {"/profiling/side-by-side", two_profiles_stand_side_by_side},
        {"/profiling/background", a_profile_stops_and_gives_way_to_a_run},
        {"/profiling/undone", an_undone_edit_ends_its_profile},
        {"/profiling/python", choosing_the_tab_calls_no_python},
        {"/profiling/limits", a_run_is_held_to_its_limits},
        {"/profiling/absent", it_says_what_to_install},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
