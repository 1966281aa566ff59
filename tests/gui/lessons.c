/* Lessons, zoom and presenting. */
#include "tests/gui/looking.h"
#include "tests/gui/plotting.h"

#define ONES "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }\n"
#define FILL "[experiment]\nsource = fill.cl\nsize = 64\ncount.out = n\n"

static void choose_lesson(int number)
{
    GMenuModel *menu = gtk_menu_button_get_menu_model(find("lessons_button"));
    g_autoptr(GMenuModel) lessons = g_menu_model_get_item_link(menu, 0, G_MENU_LINK_SECTION);
    g_autofree char *start = g_strdup_printf("%d. ", number);
    g_autoptr(GVariant) path = NULL;
    for (int i = 0; !path; i++) {
        g_autoptr(GVariant) label =
            g_menu_model_get_item_attribute_value(lessons, i, "label", NULL);
        if (g_str_has_prefix(g_variant_get_string(label, NULL), start))
            path = g_menu_model_get_item_attribute_value(lessons, i, "target", NULL);
    }
    open_target(g_variant_get_bytestring(path));
}

static void click_button(const char *label)
{
    GtkWidget *button = widget_search_button(find("sidebar"), label);
    g_assert_true(gtk_widget_is_sensitive(button));
    g_signal_emit_by_name(button, "clicked");
}

static void expect_mark(const char *text)
{
    click_button("Check Answer");
    wait_for_run();
    if (!shows("mark_view", text))
        g_error("Expected “%s” in “%s”", text, widget_dup_text(the_window()));
}

static bool is_selected(guint row)
{
    return gtk_selection_model_is_selected(
        gtk_column_view_get_model(find("runs_table/GtkColumnView")), row);
}

static void one_press_compares(void)
{
    g_assert_false(is_enabled("run-comparison"));
    choose_lesson(1);
    g_assert_true(shows("sidebar", "Your first kernel") && source_has("many_items"));
    g_assert_false(is_enabled("stop") || is_enabled("previous-lesson"));
    run_expecting("Verified");

    edit_source("x[i] * x[i]", "0"); /* the comparison is the lesson's, whatever the editor holds */
    click_button("Run Comparison");
    g_assert_false(is_enabled("run-comparison"));
    expect_verdict("Verified");
    g_assert_cmpuint(table_row_count(find("runs_table")), ==, 3);
    g_assert_true(is_selected(0) && is_selected(1) && !is_selected(2));
    g_assert_true(source_has("y[i] = 0"));

    g_assert_true(shows("plots_page", "Compare") && shows("verdict_bar", "#3 many_items"));
    const GPtrArray *names = shown_plot()->y.categories;
    g_assert_cmpstr(names->pdata[1], ==, "#3 A million work-items");

    click_button("Run Comparison");
    act("win.stop", NULL);
    expect_verdict("Stopped");
    g_assert_cmpuint(table_row_count(find("runs_table")), ==, 4);
}

static void transfers_are_compared_as_timelines(void)
{
    scratch_file("copies/fill.cl", ONES);
    scratch_file("copies/a.kiln", FILL "transfer = copy\n");
    scratch_file("copies/b.kiln", FILL "transfer = map\n");
    open_target(scratch_file("copies/lesson.md", "# Copies\n[a](a.kiln) [b](b.kiln)"));
    g_assert_false(shows("sidebar", "Exercise"));
    click_button("Run Comparison");
    wait_for_run();
    g_assert_true(shows("plots_page", "Timeline"));
}

static int height_of(const char *path)
{
    await_frame();
    await_frame();
    return gtk_widget_get_height(find(path));
}

static void a_plot_has_room_until_the_exercise_needs_it(void)
{
    choose_lesson(1);
    const int usual = height_of("editor");
    click_button("Run Comparison");
    wait_for_run();
    g_assert_cmpint(height_of("editor"), <, usual);
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(plot_area())), ==,
                    gtk_widget_get_width(find("plots_page")));
    click_button("Open Exercise");
    g_assert_cmpint(height_of("editor"), ==, usual);
}

static void check_is_offered_only_for_the_editors_kernel(void)
{
    scratch_file("wrong/fill.cl", ONES);
    scratch_file("wrong/a.kiln", FILL "title = A\nexpect.out = 2\n");
    scratch_file("wrong/b.kiln", FILL "title = B\nexpect.out = 3\n");
    open_target(scratch_file("wrong/lesson.md", "# Wrong\n[a](a.kiln) [b](b.kiln)"));
    click_button("Run Comparison");
    expect_verdict("Wrong");
    g_assert_false(shows("verdict_bar", "Check for the Cause"));
    run_expecting("Wrong");
    g_assert_true(shows("verdict_bar", "Check for the Cause"));
    open_target("vadd");
    g_assert_false(shows("verdict_bar", "Check for the Cause"));
}

static void an_answer_is_marked(void)
{
    choose_lesson(6);
    g_assert_false(is_enabled("check-answer"));
    click_button("Open Exercise");
    expect_mark("Not right");
    g_assert_true(gtk_widget_get_child_visible(find("output_page")));

    edit_source("x[i] = tile[me]", "x[i] = tile[size - 1 - you]");
    g_assert_false(shows("sidebar", "Not right"));
    expect_mark("Does not build");
    if (lacks_checker())
        return;
    edit_source("you", "me");
    expect_mark("Data race");
    g_assert_cmpuint(table_row_count(find("runs_table")), ==, 1); /* the race was never launched */

    edit_source("x[i] = ", "barrier(CLK_LOCAL_MEM_FENCE); x[i] = ");
    expect_mark("Solved 100 of 100");
}

static void answer_lesson_1(const char *conversion)
{
    choose_lesson(1);
    click_button("Open Exercise");
    edit_source("for (int i = 0; i < n; i++)", "int i = get_global_id(0);");
    edit_source("* 1.8f + 32", conversion);
}

static void the_form_cannot_solve_an_exercise(void)
{
    answer_lesson_1("* 1");
    wait_for_build();
    type_into("expect.fahrenheit", "celsius[i]");
    run_expecting("Verified");
    expect_mark("Not right");
}

static bool first_lesson_is_ticked(void)
{
    GMenuModel *menu = gtk_menu_button_get_menu_model(find("lessons_button"));
    g_autoptr(GMenuModel) lessons = g_menu_model_get_item_link(menu, 0, G_MENU_LINK_SECTION);
    g_autoptr(GVariant) label = g_menu_model_get_item_attribute_value(lessons, 0, "label", NULL);
    return strstr(g_variant_get_string(label, NULL), "✓") != NULL;
}

static void a_saved_answer_still_counts(void)
{
    if (lacks_recorder())
        return;
    answer_lesson_1("* 9 / 5 + 32");
    act("win.save", NULL);
    save_under("mine.kiln");
    g_assert_false(first_lesson_is_ticked());
    press("ctrl+Next");
    wait_until(shows("sidebar", "Work-items, groups"));
    act("win.previous-lesson", NULL);
    open_target(scratch_path("mine.kiln"));
    expect_mark("Solved");

    close_window();
    open_window();
    g_assert_true(shows("sidebar", "Check Answer") && source_has("9 / 5"));
    g_assert_true(first_lesson_is_ticked());
    act("win.close-lesson", NULL);
    g_assert_true(gtk_widget_get_child_visible(find("form")) && source_has("9 / 5"));
    close_window();
    open_window();
    g_assert_false(shows("sidebar", "Lesson"));
}

static void open_lesson_folder(const char *path)
{
    act("win.open-lesson-folder", NULL);
    choose_folder(path);
    wait_until(gtk_widget_get_visible(find("lesson_bar")));
}

static void a_teachers_lesson_opens_and_stays_as_it_is(void)
{
    const char *kernel = scratch_file("course/1/fill.cl", ONES);
    scratch_file("course/1/exercise.kiln", FILL "expect.out = 2\nstatus = wrong\n");
    scratch_file("course/1/lesson.md", "# <b>Mine</b>\r\n\r\nWrite [a & b](exercise.kiln) <i>.");
    scratch_file("course/2/lesson.md", "# Next\n[gone](gone.kiln)");
    open_lesson_folder(scratch_path("course"));
    g_assert_true(shows("sidebar", "<b>Mine</b> Write a & b <i>."));
    g_assert_false(shows("sidebar", "Run Comparison"));

    act("win.next-lesson", NULL);
    expect_complaint("gone.kiln");
    edit_source("= 1", "= 2");
    expect_mark("Solved");
    act("win.save", NULL);
    save_under("answer.kiln");
    g_assert_true(file_has(scratch_path("answer.kiln"), "assignment=course/1/exercise.kiln"));
    g_assert_false(file_has(scratch_path("answer.kiln"), "status"));
    g_assert_true(file_has(kernel, ONES));
    act("win.follow-link", "s", "exercise.kiln");
    act("win.start-over", NULL);
    g_assert_true(source_has("= 1"));
}

static void an_answer_that_1_0_saved_is_known(void)
{
    if (lacks_recorder())
        return;
    choose_lesson(1);
    open_target(scratch_copy("tests/inputs/answers-1.0/01-right.kiln"));
    expect_mark("Solved");
}

static void an_endless_answer_never_reaches_the_device(void)
{
    if (lacks_checker())
        return;
    scratch_file("endless/fill.cl", ONES);
    scratch_file("endless/exercise.kiln", FILL "expect.out = 2\ntimeout = 1\n");
    open_target(scratch_file("endless/lesson.md", "# Endless\n[a](exercise.kiln)"));
    edit_source("{ out", "{ for (;;) out");
    expect_mark("never ends");
    g_assert_cmpuint(table_row_count(find("runs_table")), ==, 0);
}

static int text_width(const char *path)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(find(path), "a line of text");
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

static void zoom_is_remembered_and_presenting_has_its_own(void)
{
    wait_for_build();
    const int code = text_width("GtkSourceView"), prose = text_width("verdict_bar/details");
    press("ctrl+equal ctrl+plus ctrl+plus");
    wait_until(text_width("GtkSourceView") > code * 1.4);
    wait_until(text_width("verdict_bar/details") > prose * 1.4);
    close_window();
    open_window();
    wait_until(text_width("GtkSourceView") > code * 1.4);
    press("ctrl+0 ctrl+minus");
    wait_until(text_width("GtkSourceView") < code);

    press("F11");
    wait_until(text_width("GtkSourceView") > code * 1.1);
    g_assert_cmpint(gtk_text_view_get_wrap_mode(find("GtkSourceView")), !=, GTK_WRAP_NONE);
    press("F11");
    wait_until(text_width("GtkSourceView") < code);
    g_assert_cmpint(gtk_text_view_get_wrap_mode(find("GtkSourceView")), ==, GTK_WRAP_NONE);
    press("ctrl+0");
    wait_until(text_width("GtkSourceView") == code);
}

static void zoom_stops_while_the_window_fits(void)
{
    const int code = text_width("GtkSourceView");
    answer_lesson_1("* 1");
    expect_mark("Not right");
    act("win.present", NULL);
    act("win.scene", "s", "all");
    for (int i = 0; i < 5; i++)
        act("win.zoom-in", NULL);
    wait_until(text_width("GtkSourceView") > code * 1.4);
    int width = 0, height = 0;
    GtkWidget *content = adw_application_window_get_content(ADW_APPLICATION_WINDOW(the_window()));
    gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    gtk_widget_measure(content, GTK_ORIENTATION_VERTICAL, 1280, &height, NULL, NULL, NULL);
    g_assert_cmpint(width, <=, 1280);
    g_assert_cmpint(height, <=, 720);
}

static bool runs_scroll_sideways(void)
{
    GtkAdjustment *sideways = gtk_scrollable_get_hadjustment(find("runs_table/view"));
    return gtk_adjustment_get_upper(sideways) > gtk_adjustment_get_page_size(sideways);
}

static bool runs_show(const char *title)
{
    return gtk_column_view_column_get_visible(table_column(find("runs_table"), title));
}

static void runs_and_tabs_fit_beside_a_lesson(void)
{
    choose_lesson(1);
    run_expecting("Verified");
    act("win.present", NULL);
    act("win.scene", "s", "all");
    wait_until(!runs_show("Build") && !runs_scroll_sideways());
    act("win.zoom-in", NULL);
    await_frame();
    wait_until(!runs_scroll_sideways());
    g_assert_true(runs_show("Status") && runs_show("Kernel"));
    if (!lacks_recorder()) {
        act("win.show-page", "s", "trace"); /* whose tools share the line */
        wait_until(!gtk_widget_get_child_visible(find("wide_tabs")));
    }
    act("win.show-page", "s", "runs");
    act("win.present", NULL);
    act("win.close-lesson", NULL);
    wait_until(runs_show("Build") && runs_show("Device"));
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/lessons/compare", one_press_compares},
        {"/lessons/timelines", transfers_are_compared_as_timelines},
        {"/lessons/room", a_plot_has_room_until_the_exercise_needs_it},
        {"/lessons/offer", check_is_offered_only_for_the_editors_kernel},
        {"/lessons/marks", an_answer_is_marked},
        {"/lessons/form", the_form_cannot_solve_an_exercise},
        {"/lessons/saved", a_saved_answer_still_counts},
        {"/lessons/own", a_teachers_lesson_opens_and_stays_as_it_is},
        {"/lessons/old", an_answer_that_1_0_saved_is_known},
        {"/lessons/endless", an_endless_answer_never_reaches_the_device},
        {"/view/zoom", zoom_is_remembered_and_presenting_has_its_own},
        {"/view/narrow", runs_and_tabs_fit_beside_a_lesson},
        {"/view/fit", zoom_stops_while_the_window_fits},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
