/* One thing at a time on the screen. */
#include "gui/stage/closeup.h"
#include "tests/gui/looking.h"
#include "tests/gui/plotting.h"

#define FILL "[experiment]\nsource = fill.cl\nsize = 64\ncount.out = n\nexpect.out = 1\n"

static void open_lesson(void)
{
    g_autoptr(GString) code = g_string_new("kernel void fill(global int *out)\n{\n");
    g_string_append(code, "    out[get_global_id(0)] = 1;\n}\n");
    for (int line = 0; line < 40; line++)
        g_string_append(code, "// more\n");
    scratch_file("talk/fill.cl", code->str);
    scratch_file("talk/a.kiln", FILL "title = A\n");
    scratch_file("talk/b.kiln", FILL "title = B\n");
    open_target(scratch_file("talk/lesson.md", "# Talk\n[a](a.kiln) [b](b.kiln)"));
}

static bool is_in_sight(const char *path)
{
    return gtk_widget_get_mapped(find(path));
}

/* A letter for each of the lesson, the code, the verdict and the page. */
static void expect_in_sight(const char *wanted)
{
    static const char *const parts[] = {"sidebar", "GtkSourceView", "verdict_bar", "results/pages"};
    char seen[G_N_ELEMENTS(parts) + 1] = "";
    await_frame();
    await_frame();
    for (size_t i = 0, length = 0; i < G_N_ELEMENTS(parts); i++)
        if (is_in_sight(parts[i]))
            seen[length++] = "lcvp"[i];
    g_assert_cmpstr(seen, ==, wanted);
}

static void press_for(const char *keys, const char *scene)
{
    g_autoptr(GVariant) wanted = g_variant_ref_sink(g_variant_new_string(scene));
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(the_window()), "scene");
    press(keys);
    for (const gint64 start = g_get_monotonic_time();; driver_turn(start, scene)) {
        g_autoptr(GVariant) state = g_action_get_state(action);
        if (g_variant_equal(state, wanted))
            return;
    }
}

/* From 0, at the view's top or its bottom. */
static int line_at_edge(bool is_bottom)
{
    GtkTextView *view = find("GtkSourceView");
    GdkRectangle area;
    GtkTextIter last;
    gtk_text_view_get_visible_rect(view, &area);
    gtk_text_view_get_line_at_y(view, &last, area.y + (is_bottom ? area.height : 2), NULL);
    return gtk_text_iter_get_line(&last);
}

static void keys_give_each_part_the_screen(void)
{
    open_lesson();
    expect_in_sight("lcvp");
    const int usual = gtk_widget_get_height(find("editor"));
    g_assert_false(is_in_sight("scenes") || is_enabled("scene"));
    press_for("F11", "lesson");
    expect_in_sight("l");
    press_for("ctrl+2", "code");
    expect_in_sight("cv");
    wait_until(line_at_edge(true) >= 20);
    g_assert_true(gtk_widget_is_focus(find("GtkSourceView")));
    press_for("ctrl+3", "results");
    expect_in_sight("vp");
    press_for("ctrl+4", "all");
    expect_in_sight("lcvp");
    g_signal_emit_by_name(widget_search_button(find("scenes"), "Code"), "clicked");
    expect_in_sight("cv");
    press_for("ctrl+1", "lesson");
    press_for("F11", "all");
    expect_in_sight("lcvp");
    g_assert_cmpint(gtk_widget_get_height(find("editor")), ==, usual);
}

static void keep_the_place(void)
{
    GtkAdjustment *scrolling = gtk_scrollable_get_vadjustment(find("GtkSourceView"));
    for (int frame = 0; frame < 5; frame++) /* until the new text has gone to its top */
        await_frame();
    gtk_adjustment_set_value(scrolling, gtk_adjustment_get_upper(scrolling) * 0.4);
    await_frame();
    const int top = line_at_edge(false);
    g_assert_cmpint(top, >, 10);
    act("win.scene", "s", "all");
    expect_in_sight("lcvp");
    wait_until(ABS(line_at_edge(false) - top) <= 1);
    act("win.scene", "s", "code");
}

static void the_screen_follows_the_lecture(void)
{
    act("win.present", NULL);
    expect_in_sight("cv");
    g_assert_false(is_in_sight("lesson_scene"));
    open_lesson();
    expect_in_sight("l");
    act("win.follow-link", "s", "b.kiln");
    expect_in_sight("cv");
    run_expecting("Verified");
    keep_the_place();
    g_assert_false(is_in_sight("verdict_bar/details"));
    edit_source("= 1", "= 2");
    run_expecting("should be 1");
    edit_source("= 2", "= two");
    run_expecting("two");
    expect_in_sight("cv");

    edit_source("= two", "= 1");
    act("win.scene", "s", "lesson");
    act("win.run-comparison", NULL);
    expect_verdict("2 runs");
    expect_in_sight("vp");
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(plot_area())), >, 500);
    act("win.go-to", "(tt)", (guint64)3, (guint64)1);
    expect_in_sight("cv");
    act("win.show-setting", "s", "size");
    expect_in_sight("lcvp");
    act("win.show-page", "s", "output"); /* with everything in sight, nothing moves */
    expect_in_sight("lcvp");
    act("win.scene", "s", "lesson");
    act("win.close-lesson", NULL);
    expect_in_sight("cv");
}

static void a_trace_keeps_its_code(void)
{
    if (lacks_recorder())
        return;
    open_lesson();
    act("win.present", NULL);
    act("win.follow-link", "s", "a.kiln#item=3");
    wait_for_inside();
    expect_in_sight("cp");
    g_assert_cmpuint(marked_line(), >, 0);
    g_assert_nonnull(gtk_widget_get_focus_child(find("trace_view")));
    run_expecting("Verified");
    expect_in_sight("cvp");
    act("win.show-page", "s", "runs");
    expect_in_sight("vp");
}

static void any_widget_can_have_the_window(void)
{
    GtkWidget *content = gtk_label_new("A figure");
    gtk_widget_grab_focus(GTK_WIDGET(field("size")));
    kiln_closeup_show(find("sidebar"), content);
    expect_in_sight("");
    g_assert_cmpint(gtk_widget_get_width(content), >, 1100);
    press("Escape");
    wait_until(is_in_sight("sidebar"));
    g_assert_nonnull(gtk_widget_get_focus_child(GTK_WIDGET(field("size"))));

    kiln_closeup_show(find("sidebar"), gtk_label_new("Another"));
    await_frame();
    xdotool("mousemove 640 400 click 1");
    wait_until(is_in_sight("sidebar"));
    kiln_closeup_show(find("sidebar"), gtk_label_new("A third"));
    act("win.show-page", "s", "output");
    expect_in_sight("lcvp");
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/presenting/keys", keys_give_each_part_the_screen},
        {"/presenting/moves", the_screen_follows_the_lecture},
        {"/presenting/trace", a_trace_keeps_its_code},
        {"/presenting/closeup", any_widget_can_have_the_window},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
