/* How soon the window plots 256M noisy floats, and how soon it redraws them. Each time ends with
 * the painted frame. */
#include "tests/bench/figures.h"
#include "tests/gui/plotting.h"

#define NOISE                                                                                      \
    "[experiment]\n"                                                                               \
    "code = kernel void negate(global float *a) { a[get_global_id(0)] *= -1; }\n"                  \
    "size = 256M\ncount.a = 16000,16000\narg.a = random\nrepeat = 1\n"

enum {
    TRIALS = 5,
    MOST_ZOOMS = 20,
};

static double ms_until_painted(gint64 start)
{
    return (double)(await_frame() - start) / 1000;
}

/* Each time, the worker reads the whole array again. */
static void time_appearing(const char *form)
{
    double ms[TRIALS];
    for (size_t i = 0; i < TRIALS; i++) {
        choose("kind_list", "Timeline");
        choose("form_list", form);
        await_frame();
        const gint64 start = g_get_monotonic_time();
        choose("kind_list", "Arrays");
        wait_until(plot_says("a after the run"));
        ms[i] = ms_until_painted(start);
    }
    g_autofree char *what = g_strconcat(form, " appears", NULL);
    report(what, ms, TRIALS, 1000);
}

static double corner_of_data(void)
{
    const kiln_plot *plot = shown_plot();
    return kiln_plot_scale(plot, plot->picture.width ? &plot->y : &plot->x).range.low;
}

/* A zoom is drawn twice: at once from what is there, and again from finer values. */
static void time_zooming(size_t zooms)
{
    double at_once[MOST_ZOOMS], finer[MOST_ZOOMS], redrawn[MOST_ZOOMS];
    for (size_t i = 0; i < zooms; i++) {
        const double earlier = corner_of_data();
        const gint64 start = g_get_monotonic_time();
        g_assert_true(gtk_widget_activate_action(find("array_panel"), "view.zoom-in", NULL));
        at_once[i] = ms_until_painted(start);
        wait_until(corner_of_data() != earlier);
        finer[i] = ms_until_painted(start);
        const kiln_plot_view view = kiln_figure_view(kiln_plot_area_get_figure(plot_area()));
        const gint64 again = g_get_monotonic_time();
        kiln_plot_area_set_view(plot_area(), view);
        redrawn[i] = ms_until_painted(again);
    }
    report("  a zoom is drawn", at_once, zooms, 50);
    report("  its finer values are drawn", finer, zooms, 1000);
    report("  those are redrawn", redrawn, zooms, 50);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        size_t zooms;
    } forms[] = {{"Line", MOST_ZOOMS}, {"Histogram", 3}, {"Picture", 9}};
    driver_begin(argc, argv);
    open_window();
    open_target(scratch_file("noise.kiln", NOISE));
    run_expecting("Ran · 256,000,000 elements");
    act("win.show-page", "s", "plots");
    wait_until(plot_says("a after the run"));
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        time_appearing(forms[i].name);
        time_zooming(forms[i].zooms);
    }
    close_window();
    driver_end();
    return 0;
}
