/* Arrays from files and into files, and the inputs on the Output page. */
#include "tests/gui/plotting.h"

#define PAIRS                                                                                      \
    "kernel void pairs(global const int *in, global int *out)\n"                                   \
    "{ int i = get_global_id(0); out[i] = in[2 * i] + in[2 * i + 1]; }\n"

static void open_pairs(void)
{
    open_target(scratch_file("pairs.cl", PAIRS));
    type_into("size", "3");
    type_into("count.out", "3");
    type_into("global", "3");
}

static void a_file_is_chosen_or_dropped(void)
{
    open_pairs();
    scratch_file("six, odd.csv", "1\n3\n5\n7\n9\n11\n");
    pick_file("arg.in", "six, odd.csv");
    wait_until(field_holds("arg.in", "@six, odd.csv"));
    drop_on(field("expect.out"), scratch_file("sums.txt", "4 12 20\n"));
    g_assert_true(field_holds("expect.out", "@sums.txt"));
    run_expecting("Verified · 3 elements");

    drop_on(field("arg.in"), scratch_file("../far.csv", "1,3,5,7,9,12\n"));
    run_expecting("Wrong");
    drop_on(field("size"), scratch_path("six, odd.csv"));
    g_assert_true(shows("toasts", "on the field of an array"));
    g_assert_true(field_holds("size", "3"));
    drop_on(field("arg.in"), scratch_file("words.csv", "1\n2\nthree\n4\n"));
    wait_until(shows("arg.in", "three"));
}

static void paths_follow_the_experiment(void)
{
    scratch_file("old/pairs.cl", PAIRS);
    scratch_file("old/in.csv", "1,3,5,7,9,11\n");
    open_target(scratch_file("old/p.kiln", "[experiment]\nsource = pairs.cl\narg.in = @in.csv\n"
                                           "global = 3\nexpect.out = [4,12,20]\n"));
    g_assert_true(field_holds("arg.in", "@in.csv"));
    act("win.save-experiment-as", NULL);
    save_under("up.kiln");
    g_assert_true(field_holds("arg.in", "@old/in.csv"));
    run_expecting("Verified");
}

static void save_array(const char *page, const char *action, const char *name)
{
    GtkWidget *button = widget_search(find(page), "KilnSaveButton");
    wait_until(gtk_widget_is_sensitive(button));
    g_assert_true(gtk_widget_activate_action(button, action, NULL));
    choose_name(name);
}

static void expect_saved(const char *page, const char *name, const char *text)
{
    save_array(page, "array.save-data", name);
    wait_until(g_file_test(scratch_path(name), G_FILE_TEST_EXISTS));
    g_autofree char *saved = NULL;
    g_assert_true(g_file_get_contents(scratch_path(name), &saved, NULL, NULL));
    g_assert_cmpstr(saved, ==, text);
}

static void inputs_of_any_count_are_shown_and_saved(void)
{
    open_pairs();
    type_into("arg.in", "[1,3,5,7,9,11]");
    run_expecting("Ran");
    act("win.show-page", "s", "output");
    wait_until(table_cell_is(find("output_page"), 2, "out (output)", "20"));
    g_assert_true(table_cell_is(find("output_page"), 2, "in (input of 6)", "5"));
    expect_saved("output_page", "out.csv", "4\n12\n20\n");

    choose("output_page", "in (input)");
    wait_until(table_cell_is(find("output_page"), 5, "in (input)", "11"));
    expect_saved("output_page", "in.txt", "1\n3\n5\n7\n9\n11\n");
    save_array("output_page", "array.save-picture", "slip.cl");
    expect_complaint(".png");
    g_assert_false(g_file_test(scratch_path("slip.cl"), G_FILE_TEST_EXISTS));
}

static void expect_picture(const char *name, int width, int height, int (*shade)(int x, int y))
{
    wait_until(g_file_test(scratch_path(name), G_FILE_TEST_EXISTS));
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_file(scratch_path(name), NULL);
    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, width);
    g_assert_cmpint(gdk_pixbuf_get_height(picture), ==, height);
    const guint8 *row = gdk_pixbuf_read_pixels(picture);
    const ptrdiff_t channels = gdk_pixbuf_get_n_channels(picture);
    for (int y = 0; y < height; y++, row += gdk_pixbuf_get_rowstride(picture))
        for (int x = 0; x < width; x++)
            g_assert_cmpint(row[x * channels], ==, shade(x, y));
}

/* Sixteen values, stretched over 255 shades. */
static int rising(int x, int y)
{
    return 17 * (8 * y + x);
}

static int falling(int x, int y)
{
    return 255 - rising(x, y);
}

static void a_picture_has_the_arrays_own_size(void)
{
    open_target(scratch_file("negate.cl", "kernel void negate(global float *a)\n"
                                          "{ a[get_global_id(0)] *= -1; }\n"));
    type_into("arg.a", "100+i");
    type_into("count.a", "8,2");
    type_into("global", "16");
    run_expecting("Ran");
    act("win.show-page", "s", "plots");
    save_array("array_panel", "array.save-picture", "after.png");
    expect_picture("after.png", 8, 2, falling);
    wait_until(shows("toasts", "8 × 2 pixels, from -115 (black) to -100 (white)"));
    gtk_toggle_button_set_active(find("before_button"), TRUE);
    wait_until(plot_says("before"));
    save_array("array_panel", "array.save-picture", "before.png");
    expect_picture("before.png", 8, 2, rising);
}

static void structs_are_saved_whole_or_by_field(void)
{
    open_target(scratch_file("tag.cl",
                             "typedef struct { char tag; int x; } tagged;\n"
                             "kernel void bump(global tagged *t) { t[get_global_id(0)].x++; }\n"));
    type_into("size", "2");
    type_into("arg.t.tag", "7");
    type_into("arg.t.x", "10*i");
    run_expecting("Ran");
    act("win.show-page", "s", "output");
    expect_saved("output_page", "t.csv", "tag,x\n7,1\n7,11\n");
    save_array("output_page", "array.save-picture", "t.png");
    expect_complaint("choose one of its fields");
    act("win.show-page", "s", "plots");
    wait_until(plot_says("t.x after"));
    gtk_toggle_button_set_active(find("before_button"), TRUE);
    wait_until(plot_says("t.x before"));
    expect_saved("array_panel", "x.csv", "0\n10\n");
}

static void the_launch_in_view_is_saved(void)
{
    open_target(scratch_file("double.cl", "kernel void twice(global const int *a, global int *b)\n"
                                          "{ b[get_global_id(0)] = 2 * a[get_global_id(0)]; }\n"));
    type_into("arg.a", "[1,5]");
    type_into("launches", "6");
    type_into("swap", "a,b");
    run_expecting("Ran");
    act("win.show-page", "s", "plots");
    expect_saved("array_panel", "end.csv", "64\n320\n");
    gtk_spin_button_set_value(find("player/GtkSpinButton"), 3);
    wait_until(plot_says("after 3 launches"));
    expect_saved("array_panel", "third.csv", "8\n40\n");
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/arrays/from-files", a_file_is_chosen_or_dropped},
        {"/arrays/paths", paths_follow_the_experiment},
        {"/arrays/inputs", inputs_of_any_count_are_shown_and_saved},
        {"/arrays/picture", a_picture_has_the_arrays_own_size},
        {"/arrays/structs", structs_are_saved_whole_or_by_field},
        {"/arrays/launch", the_launch_in_view_is_saved},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
