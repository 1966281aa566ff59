/* Sweep: from the dialog's fields to its plots. */
#include "gui/plots/plot_area.h"
#include "gui/sweep/sweep_dialog.h"
#include "tests/gui/driver.h"

#include <sys/wait.h>

static const char kernel[] = "kernel void hang(global int *out)\n"
                             "{\n"
                             "    size_t size = get_global_size(0);\n"
                             "    for (volatile long k = 0; size > 50 && k < LONG_MAX; k++) {}\n"
                             "    out[get_global_id(0)] = size != 20;\n"
                             "}\n";

static void *part(const char *name)
{
    return widget_search(toplevel_of_type(KILN_TYPE_SWEEP_DIALOG), name);
}

static bool says(const char *name, const char *text)
{
    g_autofree char *shown = KILN_IS_PLOT_AREA(part(name)) ? kiln_plot_area_dup_text(part(name))
                                                           : widget_dup_text(part(name));
    return strstr(shown, text) != NULL;
}

static void click(const char *button)
{
    g_assert_true(gtk_widget_is_sensitive(part(button)));
    g_signal_emit_by_name(part(button), "clicked");
}

static void start(const char *sizes)
{
    gtk_editable_set_text(part("sizes"), sizes);
    click("start_button");
}

static void variants_are_plotted_beside_the_host(void)
{
    act("win.sweep", NULL);
    start("9..1");
    g_assert_true(says("details", "from the smaller size"));
    g_assert_true(gtk_widget_has_css_class(part("sizes"), "error"));
    g_assert_false(gtk_widget_is_sensitive(part("save_plot_button")));

    gtk_check_button_set_active(part("all_variants"), TRUE);
    start("100..500");
    wait_until(says("headline", "6 of 6 runs timed"));
    g_assert_true(says("time_plot", "naive\nn = 200\n"));
    g_assert_true(says("time_plot", "Host, one core\nn = 500\n"));
    g_assert_true(says("throughput_plot", "B/s"));
    click("copy_table_button");
    g_autofree char *table = dup_clipboard();
    g_assert_nonnull(strstr(table, "verified\tvadd\ttuned"));

    gtk_window_close(toplevel_of_type(KILN_TYPE_SWEEP_DIALOG));
    act("win.sweep", NULL);
    g_assert_cmpstr(gtk_editable_get_text(part("sizes")), ==, "100..500");
    gtk_window_close(toplevel_of_type(KILN_TYPE_SWEEP_DIALOG));
}

static void the_plot_grows_and_stop_keeps_it(void)
{
    open_target(scratch_file("hang.cl", kernel));
    wait_for_build();
    type_into("expect.out", "1");
    type_into("timeout", "0");
    act("win.sweep", NULL);
    start("10..200");
    wait_until(says("headline", "n = 100"));
    g_assert_true(says("time_plot", "Device\nn = 50\n"));
    g_assert_true(says("time_plot", "Wrong, so not plotted"));
    click("start_button");
    wait_until(says("headline", "Stopped: 2 of 5 runs timed"));
    g_assert_true(says("details", "Wrong at n = 20"));
    g_assert_true(says("time_plot", "Device\nn = 50\n"));

    start("100");
    wait_until(says("headline", "Run 1 of 1"));
    close_window();
    wait_until(waitpid(-1, NULL, WNOHANG) == -1);
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/sweeping/variants", variants_are_plotted_beside_the_host},
        {"/sweeping/stop", the_plot_grows_and_stop_keeps_it},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
