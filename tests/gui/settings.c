/* Python functions, and the settings that a production kernel needs. */
#include "tests/gui/plotting.h"

#define SCALE                                                                                      \
    "kernel void scale(global const int *x, global int *y, int k)\n"                               \
    "{ y[get_global_id(0)] = k * x[get_global_id(0)]; }\n"
#define INPUTS "def inputs(): return {'x': [3, 1, 4, 1, 5], 'k': 7}\n"

static bool field_offers(const char *address, const char *text)
{
    return g_strcmp0(gtk_entry_get_placeholder_text(field(address)), text) == 0;
}

static void only_a_run_calls_python(void)
{
    scratch_file("scale.cl", SCALE);
    scratch_file("both.py", "open('called', 'w')\n" INPUTS "def reference(x): return x * 7\n");
    open_target(scratch_file("scale.kiln", "[experiment]\nsource = scale.cl\n"
                                           "inputs = both.py\nagainst = both.py\n"));
    wait_until(field_offers("arg.x", "from inputs()") && field_offers("arg.k", "from inputs()"));
    g_assert_true(field_offers("expect.y", "from reference()"));
    act("win.tune", NULL);
    wait_until(the_dialog());
    await_frame();
    gtk_window_close(the_dialog());
    edit_source("k * x", "k*x");
    wait_for_build();
    g_assert_false(g_file_test(scratch_path("called"), G_FILE_TEST_EXISTS));

    run_expecting("Verified · 5 elements");
    g_assert_true(g_file_test(scratch_path("called"), G_FILE_TEST_EXISTS));
    g_assert_true(field_offers("arg.x", "from inputs()") && field_offers("arg.k", "7"));
    g_assert_true(field_offers("count.x", "5"));
    type_into("arg.k", "8");
    run_expecting("Wrong");
}

static void an_edited_function_is_noticed_and_its_exception_placed(void)
{
    static const char *const right = "def reference(x, k):\n    return x * k\n";
    open_target(scratch_file("scale.cl", SCALE));
    scratch_file("ref.py", right);
    pick_file("against", "ref.py");
    wait_until(field_holds("against", "ref.py"));
    drop_on(field("inputs"), scratch_file("make.py", INPUTS));
    run_expecting("Verified · 5 elements");
    wait_for_build();

    scratch_file("ref.py", "def reference(x, k):\n    return x * j\n");
    wait_until(shows("verdict_bar", "Earlier run, before its reference or inputs changed"));
    g_assert_false(verdict_is_green());
    scratch_file("ref.py", right);
    wait_until(verdict_is_green());
    scratch_file("make.py", "\n\ndef inputs(): return 1 / 0\n");
    wait_until(!verdict_is_green());
    run_expecting(" make.py:3: ZeroDivisionError");
    wait_until(shows("inputs", "make.py:3: ZeroDivisionError"));
    click("setting_button");
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(the_window()), find("inputs")));
}

static const char kernels[] =
    "kernel void halve(global void *v) { ((global float *)v)[get_global_id(0)] /= 2; }\n"
    "kernel void add(global const int *a, global const int *b, global int *c)\n"
    "{ int i = get_global_id(0); c[i] = a[i] + (b ? b[i] : 0); }\n"
    "kernel void drain(global int *left) { left[0] -= 3; }\n"
    "kernel void paint(write_only image2d_t out)\n"
    "{ int x = get_global_id(0), y = get_global_id(1);\n"
    "  write_imagef(out, (int2)(x, y), (float4)(1, x / 255.0f, y / 255.0f, 1)); }\n";

static void open_kernel(const char *name)
{
    open_target(scratch_file("kernels.cl", kernels));
    wait_for_build();
    choose("kernel", name);
}

static bool form_has(const char *address)
{
    return widget_search(find("KilnForm"), address) != NULL;
}

/* From the entry, with the keyboard alone. */
static void pick_first_choice(const char *address)
{
    gtk_widget_grab_focus(GTK_WIDGET(field(address)));
    GtkMenuButton *button = widget_search(find(address), "GtkMenuButton");
    press("Tab space");
    wait_until(gtk_menu_button_get_popover(button) &&
               gtk_widget_get_mapped(GTK_WIDGET(gtk_menu_button_get_popover(button))));
    press("Return");
    wait_until(!field_holds(address, ""));
}

static void bytes_get_a_type(void)
{
    open_kernel("halve");
    wait_until(field_offers("type.v", "float"));
    g_assert_true(shows("arg.v", "void[ ]"));
    pick_first_choice("type.v");
    g_assert_true(field_holds("type.v", "float"));
    type_into("arg.v", "[1,3]");
    type_into("expect.v", "[0.5,1.5]");
    run_expecting("Verified · 2 elements");
    type_into("type.v", "flaot");
    wait_until(shows("type.v", "is not a type"));
}

static void a_struct_is_set_checked_and_shown_by_field(void)
{
    open_target(scratch_file("move.cl", "typedef struct { char tag; float2 at; } spot;\n"
                                        "typedef struct { float by; } rule;\n"
                                        "kernel void move(global spot *dots, rule step)\n"
                                        "{ dots[get_global_id(0)].at += step.by; }\n"));
    type_into("size", "3");
    type_into("arg.dots.tag", "7+i");
    type_into("arg.dots.at", "i");
    type_into("arg.step.by", "0.5");
    type_into("expect.dots.at", "i+0.5");
    run_expecting("Verified");
    g_assert_false(gtk_widget_get_visible(find("other_section")));
    act("win.show-page", "s", "output");
    wait_until(table_cell_is(find("output_page"), 2, "dots.at[1]", "5.5"));
    g_assert_true(table_cell_is(find("output_page"), 2, "dots.tag", "9"));
    g_assert_true(table_cell_is(find("output_page"), 2, "Check", "Matches"));

    type_into("expect.dots.at", "i==3 ? 0 : i+0.5");
    run_expecting("Wrong");
    wait_until(table_cell_is(find("output_page"), 0, "dots.at (output)", "3.5"));
    g_assert_true(table_cell_is(find("output_page"), 0, "dots.tag (input)", "8"));
    choose("output_page", "dots");
    wait_until(table_cell_is(find("output_page"), 2, "Check", "Matches"));
    g_assert_true(table_cell_is(find("output_page"), 1, "Check", "Wrong"));
    act("win.show-page", "s", "plots");
    wait_until(plot_says("dots.at after the run"));
}

static void an_array_may_be_null_or_part_of_another(void)
{
    open_kernel("add");
    type_into("arg.a", "[1,2,4,8]");
    type_into("arg.b", "null");
    type_into("expect.c", "[1,2,4,8]");
    run_expecting("Verified · 4 elements");
    g_assert_false(form_has("type.a") || form_has("pixel.a") || form_has("expect.a"));
    type_into("arg.b", "");
    type_into("expect.c", "[3,6,12]");
    type_into("bind.b", "a+1");
    wait_until(shows("arg.a", "Also passed as b"));
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(the_window()), find("bind.b")));
    run_expecting("Verified · 3 elements");
}

static void launches_go_on_until_a_formula_holds(void)
{
    open_kernel("drain");
    type_into("arg.left", "[10]");
    type_into("global", "1");
    type_into("until", "left[0]<0");
    type_into("expect.left", "[-2]");
    run_expecting("Verified");
    g_assert_true(shows("verdict_bar", "4 launches"));
    g_assert_false(gtk_widget_get_visible(find("other_section")));
}

static void an_image_has_a_format_and_true_colours(void)
{
    open_kernel("paint");
    type_into("count.out", "3,2");
    type_into("pixel.out", "bgra,unorm8");
    run_expecting("Ran");
    act("win.show-page", "s", "output");
    wait_until(table_cell_is(find("output_page"), 18, "Pixel", "x 1 · y 1 · red"));
    g_assert_true(table_cell_is(find("output_page"), 18, "out (output)", "255"));
    g_assert_true(shows("output_page", "3×2 · bgra,unorm8"));
    act("win.show-page", "s", "plots");
    wait_until(plot_says("3 × 2"));
    const uint8_t *last = &shown_plot()->picture.rgba[20];
    g_assert_true(last[0] == 255 && last[1] == 2 && last[2] == 1);
}

static void the_compiler_gets_headers_and_macros(void)
{
    open_target(scratch_file("needy.cl", "kernel void needy(global whole *out)\n"
                                         "{ out[get_global_id(0)] = TIMES(BASE, 7); }\n"));
    drop_on(field("header"), scratch_file("types.h", "typedef int whole;\n"));
    drop_on(field("header"), scratch_file("base.h", "#define BASE 6\n"));
    g_assert_true(field_holds("header", "types.h;base.h"));
    type_into("define", "'TIMES(a, b)=((a) * (b))'");
    type_into("expect.out", "42");
    run_expecting("Verified");
    wait_for_build();
    scratch_file("base.h", "#define BASE 5\n");
    wait_until(shows("verdict_bar", "Earlier run"));
    type_into("requires", "cl_kiln_absent");
    run_expecting("Unsupported");
}

static void a_reference_may_be_in_another_file(void)
{
    open_target(scratch_file("scale.cl", SCALE));
    type_into("arg.k", "3");
    drop_on(field("against"), scratch_file("old.cl", SCALE));
    g_assert_true(field_holds("against", "old.cl"));
    run_expecting("Verified");
    g_assert_true(form_has("against-global"));
    wait_for_build();
    scratch_file("old.cl", "kernel void scale(global const int *x, global int *y, int k)\n"
                           "{ y[get_global_id(0)] = k + x[get_global_id(0)]; }\n");
    wait_until(shows("verdict_bar", "Earlier run"));
    run_expecting("Wrong");
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/settings/python", only_a_run_calls_python},
        {"/settings/python-edited", an_edited_function_is_noticed_and_its_exception_placed},
        {"/settings/type", bytes_get_a_type},
        {"/settings/struct", a_struct_is_set_checked_and_shown_by_field},
        {"/settings/bind", an_array_may_be_null_or_part_of_another},
        {"/settings/until", launches_go_on_until_a_formula_holds},
        {"/settings/image", an_image_has_a_format_and_true_colours},
        {"/settings/compiler", the_compiler_gets_headers_and_macros},
        {"/settings/reference-file", a_reference_may_be_in_another_file},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
