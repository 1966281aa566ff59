/* Measure Peak, and what the window shows once a peak is known. */
#include "tests/gui/looking.h"
#include "tests/gui/plotting.h"

static bool details_say(const char *text)
{
    gtk_menu_button_popup(find("details_button"));
    wait_until(shows("details_button", "Type cpu"));
    const bool found = shows("details_button", text);
    gtk_menu_button_popdown(find("details_button"));
    return found;
}

static void stop_a_measurement(void)
{
    act("win.measure-peak", NULL);
    g_assert_false(is_enabled("run") || is_enabled("measure-peak"));
    wait_until(shows("verdict_bar", "Measuring"));
    act("win.stop", NULL);
    expect_verdict("Peak · Stopped");
}

static void place_a_kernel_that_states_no_work(void)
{
    open_experiment("kernel void twice(global const float *x, global float *y)\n"
                    "{ y[get_global_id(0)] = 2 * x[get_global_id(0)]; }\n",
                    "size = 1024\n");
    run_expecting("Ran");
    act("win.show-page", "s", "plots");
    choose("kind_list", "Roofline");
    wait_until(!plot_says("Counting"));
    expect_shown("plots_page/area", "0.12 FLOP per byte");
}

static void from_no_peak_to_a_share_of_it(void)
{
    stop_a_measurement();
    g_assert_true(details_say("Not measured yet"));
    run_expecting("Verified");
    g_assert_false(shows("verdict_bar", "peak"));
    g_assert_true(shows("verdict_bar/why", "time"));

    gtk_menu_button_popup(find("details_button"));
    g_signal_emit_by_name(widget_search_button(find("details_button"), "Measure Peak"), "clicked");
    expect_verdict("FLOP/s");
    g_assert_cmpuint(table_row_count(find("runs_table")), ==, 1);
    g_assert_false(details_say("Not measured yet"));

    close_window();
    open_window();
    g_assert_true(details_say("In place"));
    run_expecting("Verified");
    g_assert_nonnull(
        strstr(gtk_widget_get_tooltip_text(find("verdict_bar/why")), "of the memory's"));
    g_assert_true(shows("verdict_bar/verdict", "peak"));
    if (!lacks_recorder())
        place_a_kernel_that_states_no_work();
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {{"/peak/end-to-end", from_no_peak_to_a_share_of_it}};
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
