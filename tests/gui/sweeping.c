/* Sweep: from the dialog's fields to its plots. */
#include "tests/gui/driver.h"

#include <sys/wait.h>

static const char kernel[] = "kernel void hang(global int *out)\n"
                             "{\n"
                             "    size_t size = get_global_size(0);\n"
                             "    for (volatile long k = 0; size > 50 && k < LONG_MAX; k++) {}\n"
                             "    out[get_global_id(0)] = size != 20;\n"
                             "}\n";

static void start(const char *sizes)
{
    gtk_editable_set_text(find("dialog/sizes"), sizes);
    click("dialog/start_button");
}

static void variants_are_plotted_beside_the_host(void)
{
    act("win.sweep", NULL);
    start("9..1");
    g_assert_true(shows("dialog/details", "from the smaller size"));
    g_assert_true(gtk_widget_has_css_class(find("dialog/sizes"), "error"));
    g_assert_false(gtk_widget_is_sensitive(find("dialog/save_plot_button")));

    gtk_check_button_set_active(find("dialog/all_variants"), TRUE);
    start("100..500");
    wait_until(shows("dialog/headline", "6 of 6 runs timed"));
    g_assert_true(shows("dialog/time_plot", "naive\nn = 200\n"));
    g_assert_true(shows("dialog/time_plot", "Host, one core\nn = 500\n"));
    g_assert_true(shows("dialog/throughput_plot", "B/s"));
    click("dialog/copy_table_button");
    g_autofree char *table = dup_clipboard();
    g_assert_nonnull(strstr(table, "verified\tvadd\ttuned"));
    g_assert_true(shows("dialog/toasts", "Table copied"));

    gtk_window_close(the_dialog());
    act("win.sweep", NULL);
    g_assert_cmpstr(gtk_editable_get_text(find("dialog/sizes")), ==, "100..500");
    gtk_window_close(the_dialog());
}

static void the_plot_grows_and_stop_keeps_it(void)
{
    open_target(scratch_file("hang.cl", kernel));
    wait_for_build();
    type_into("expect.out", "1");
    type_into("timeout", "0");
    act("win.sweep", NULL);
    start("10..200");
    wait_until(shows("dialog/headline", "n = 100"));
    g_assert_true(shows("dialog/time_plot", "Device\nn = 50\n"));
    g_assert_true(shows("dialog/time_plot", "Wrong, so not plotted"));
    click("dialog/start_button");
    wait_until(shows("dialog/headline", "Stopped: 2 of 5 runs timed"));
    g_assert_true(shows("dialog/details", "Wrong at n = 20"));
    g_assert_true(shows("dialog/time_plot", "Device\nn = 50\n"));

    start("100");
    wait_until(shows("dialog/headline", "Run 1 of 1"));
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
