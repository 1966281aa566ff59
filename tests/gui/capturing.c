/* Capturing a program from the window, and working on what it launched. */
#include "tests/gui/driver.h"

#include "gui/model/lane.h"

#include <signal.h>

static void start(const char *command)
{
    act("win.capture", NULL);
    gtk_editable_set_text(find("dialog/working_folder"), scratch_path("."));
    gtk_editable_set_text(find("dialog/command"), command);
    click("dialog/start_button");
}

/* GTK 4.8 warns if a window closes while its text glides to the cursor. */
static void reopen_without_animations(void)
{
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    close_window();
    open_window();
}

static void start_host(const char *scenes)
{
    g_autofree char *host = g_shell_quote(g_getenv("KILN_CAPTURED_HOST"));
    g_autofree char *command = g_strjoin(" ", host, scenes, NULL);
    start(command);
}

static GtkWidget *row_with(const char *text)
{
    for (GtkWidget *row = gtk_widget_get_first_child(find("kernel_list")); row;
         row = gtk_widget_get_next_sibling(row)) {
        g_autofree char *shown = widget_dup_text(row);
        if (strstr(shown, text))
            return row;
    }
    g_error("No row of the capture says “%s”", text);
}

static bool cursor_is_before(const char *text)
{
    GtkTextIter cursor, end;
    gtk_text_buffer_get_iter_at_mark(source(), &cursor, gtk_text_buffer_get_insert(source()));
    gtk_text_buffer_get_end_iter(source(), &end);
    g_autofree char *rest = gtk_text_iter_get_text(&cursor, &end);
    return g_str_has_prefix(rest, text);
}

static void edits_are_compared_with_the_recording(void)
{
    reopen_without_animations();
    start_host("failing unportable");
    wait_until(!the_dialog());
    g_assert_true(shows("capture_page", "clSetKernelArg for advance failed"));
    g_assert_true(shows("capture_page", "Transfers and Builds"));
    g_assert_true(is_enabled("open-capture-report"));

    gtk_widget_grab_focus(row_with("advance"));
    press("Return");
    wait_until(cursor_is_before("kernel void advance("));
    g_assert_true(gtk_widget_has_css_class(row_with("advance"), "open"));
    edit_source("+= step;", "-= -step;");
    run_expecting("Verified");
    edit_source("-= -step;", "-= step;");
    run_expecting("Wrong");

    gtk_widget_activate(row_with("unportable"));
    answer("Cancel");
    g_assert_true(source_has("-= step;"));
    gtk_widget_activate(row_with("unportable"));
    answer("Discard");
    wait_until(cursor_is_before("kernel void unportable("));
    g_assert_false(gtk_widget_has_css_class(row_with("advance"), "open"));
}

static void stopping_keeps_what_was_seen(void)
{
    reopen_without_animations();
    act("win.capture", NULL);
    gtk_editable_set_text(find("dialog/folder"), "stopped");
    start_host("endless");
    wait_until(file_has(scratch_path("stopped/output.txt"), "\n") &&
               shows("dialog/details", "1 launch ·"));
    click("dialog/start_button");
    wait_until(!the_dialog());
    g_assert_true(shows("capture_page", "Interrupt"));
    run_expecting("Verified");
}

static void closing_ends_the_program(void)
{
    start("sh -c 'echo $$ > process; exec sleep 600'");
    wait_until(file_has(scratch_path("process"), "\n"));
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(scratch_path("process"), &text, NULL, NULL));
    const pid_t process = (pid_t)g_ascii_strtoll(text, NULL, 10);
    g_assert_cmpint(kill(process, 0), ==, 0);
    close_window();
    wait_until(kill(process, 0) != 0 && !kiln_lanes_are_timing());
}

static void failures_say_why(void)
{
    start("");
    g_assert_true(shows("dialog/details", "Type the command"));
    start("echo 'open");
    g_assert_true(shows("dialog/details", "quote"));
    start("./absent");
    wait_until(shows("dialog/details", "No such file"));
    start("echo '<b>$HOME' &");
    wait_until(shows("dialog/headline", "No kernel was launched"));
    g_assert_true(shows("dialog/details", "no OpenCL call"));
    g_assert_true(shows("dialog/output", "<b>$HOME &"));
    click("dialog/close_button");
    wait_until(!the_dialog());
}

static void a_stored_capture_opens(void)
{
    scratch_file("stored/k-1/launch.kiln", "[experiment]\nsample=vadd\ntitle=The first\n");
    scratch_file("stored/k-7/launch.kiln", "[experiment]\nsample=vadd\ntitle=The seventh\n");
    const char *summary = scratch_file(
        "stored/capture.json",
        "{\"format\": 1, \"command\": \"a <b>&\", \"kernels\": ["
        "{\"name\": \"<i>lost\", \"launches\": 1200, \"total_ns\": 3e6, \"median_ns\": 2500,"
        " \"share\": 0.75, \"why_not\": \"It takes a <pipe>.\"},"
        "{\"name\": \"k\", \"varies\": true,"
        " \"experiments\": [\"k-1/launch.kiln\", \"k-7/launch.kiln\"]}]}");
    drop_on(find("GtkSourceView"), summary);
    g_assert_true(shows("capture_page", "a <b>&") && shows("heading", "The first"));
    g_assert_true(row_with("<i>lost") == row_with("75% 1,200 3.00 ms 2.50 µs"));
    g_assert_false(gtk_list_box_row_get_activatable(GTK_LIST_BOX_ROW(row_with("a <pipe>."))));
    g_assert_true(row_with("varies") != row_with("<i>lost"));
    g_assert_false(is_enabled("open-capture-report"));
    gtk_widget_activate(row_with("k-7"));
    g_assert_true(shows("heading", "The seventh"));

    open_target(scratch_file("broken/capture.json", "{"));
    expect_complaint("is not what");
    g_assert_true(shows("capture_page", "a <b>&"));
    open_target("05-coalescing");
    g_assert_false(gtk_widget_is_visible(find("capture_bar")));
    open_target(scratch_path("stored"));
    g_assert_false(gtk_widget_is_visible(find("lesson_bar")));
    g_assert_true(gtk_widget_get_mapped(find("capture_page")));
    act("win.close-capture", NULL);
    g_assert_true(gtk_widget_get_mapped(find("KilnForm")));
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/capturing/edits", edits_are_compared_with_the_recording},
        {"/capturing/stopping", stopping_keeps_what_was_seen},
        {"/capturing/closing", closing_ends_the_program},
        {"/capturing/failures", failures_say_why},
        {"/capturing/stored", a_stored_capture_opens},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
