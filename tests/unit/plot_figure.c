/* Charts laid out at many sizes: nothing clipped, nothing overlapping. */
#include "tests/support/made_up.h"
#include "workbench/plot/charts.h"
#include "workbench/plot/export.h"
#include "workbench/plot/layout.h"

static void add_run_charts(GPtrArray *plots, const char *const *variants, const double *ns)
{
    g_autoptr(GPtrArray) runs = made_up_runs(variants, ns);
    for (guint i = 0; i < runs->len; i++) {
        kiln_result *run = runs->pdata[i];
        run->time_ns.upload = 3e5;
        run->time_ns.download = 1e5;
        run->gflop_per_s *= 1 + 20 * (i / 2 % 2);
    }
    g_autoptr(GPtrArray) peaks = made_up_peaks();
    g_ptr_array_add(plots, kiln_chart_runs(runs, NULL));
    g_ptr_array_add(plots, kiln_chart_timelines(runs, NULL));
    g_ptr_array_add(plots, kiln_chart_roofline_under(peaks, runs, NULL));
}

static void add_search_charts(GPtrArray *plots)
{
    g_autoptr(kiln_sweep) sweep = made_up_sweep("1k,10k,100k,1M,10M,100M");
    made_up_line(sweep, "tuned", 2e4, COUNTED(4e3, 4e3, 5e3, 2e4, -1, 9e5));
    g_ptr_array_add(plots, kiln_chart_sweep(sweep, KILN_SWEEP_TIME));
    for (size_t i = 0; i < 9; i++) {
        const double slow = 2 + (double)i;
        made_up_line(
            sweep, "a variant with quite a long name", 2e4 * slow,
            COUNTED(4e3 * slow, 6e3 * slow, 9e3 * slow, 4e4 * slow, 2e5 * slow, 2e6 * slow));
    }
    g_ptr_array_add(plots, kiln_chart_sweep(sweep, KILN_SWEEP_THROUGHPUT));
    g_autoptr(kiln_tuning) curve =
        made_up_tuning(TEXTS("UNROLL=1,2,4,8,16,32"), TIMES(9e4, 6e4, 4e4, 5e4, -1, 7e4));
    g_ptr_array_add(plots, kiln_chart_tuning(curve));
    g_autoptr(kiln_tuning) map =
        made_up_tuning(TEXTS("TILE=8,16,32,64", "WORK=1,2,4"),
                       TIMES(9e5, 6e5, 4e5, 5e5, 2e5, 7e4, 3e5, 9e4, 5e4, 4e5, -1, -1));
    g_ptr_array_add(plots, kiln_chart_tuning(map));
}

static GPtrArray *gallery(void)
{
    GPtrArray *plots = g_ptr_array_new_with_free_func((GDestroyNotify)kiln_plot_free);
    add_run_charts(plots, TEXTS("tuned"), TIMES(2e4));
    add_run_charts(plots, TEXTS("naive", "tiled", "broken", "tuned"), TIMES(9e5, 2e5, -1, 2e4));
    add_run_charts(plots,
                   TEXTS("<b>&\xff", "a name that goes on and on and on, and on and on and on", "3",
                         "4", "5", "6", "7", "8", "9", "10", "11", "12"),
                   TIMES(9e5, 2e5, 3e5, 2e4, 9e4, 8e4, 7e4, 6e4, 5e4, 4e4, 3e4, 2e4));
    add_search_charts(plots);
    return plots;
}

static void assert_tidy(const kiln_plot *plot, const kiln_canvas *canvas)
{
    g_autoptr(kiln_figure) figure = kiln_figure_new(plot, canvas);
    g_assert_cmpfloat(figure->area.width, >=, 100);
    g_assert_cmpfloat(figure->area.height, >=, 50);
    const kiln_box whole = {0, 0, figure->width, figure->height};
    const kiln_box corner = kiln_box_scale((kiln_box){canvas->width - canvas->corner_width, 0,
                                                      canvas->corner_width, canvas->corner_height},
                                           1 / figure->zoom);
    const kiln_caption *captions = (void *)figure->captions->data;
    for (guint i = 0; i < figure->captions->len; i++) {
        const char *text = pango_layout_get_text(captions[i].layout);
        if (!kiln_box_contains(whole, captions[i].box) ||
            (corner.width > 0 && kiln_box_overlaps(corner, captions[i].box)))
            g_error("%s at %g×%g: “%s” is clipped", plot->title, canvas->width, canvas->height,
                    text);
        for (guint k = 0; k < i; k++)
            if (kiln_box_overlaps(kiln_box_grow(captions[i].box, -1), captions[k].box))
                g_error("%s at %g×%g: “%s” overlaps “%s”", plot->title, canvas->width,
                        canvas->height, text, pango_layout_get_text(captions[k].layout));
    }
}

static void test_texts_have_room(void)
{
    static const kiln_canvas canvases[] = {
        {.width = 900, .height = 260},
        {.width = 640, .height = 450},
        {.width = 500, .height = 200},
        {.width = 120, .height = 700},
        {.width = 1, .height = 1},
        {.width = 1280, .height = 400, .text_scale = 3},
        {.width = 770, .height = 280, .text_scale = 1.25, .corner_width = 240, .corner_height = 42},
    };
    g_autoptr(GPtrArray) plots = gallery();
    for (guint i = 0; i < plots->len; i++) {
        const kiln_canvas own = kiln_plot_canvas(plots->pdata[i], false);
        assert_tidy(plots->pdata[i], &own);
        for (size_t k = 0; k < G_N_ELEMENTS(canvases); k++)
            assert_tidy(plots->pdata[i], &canvases[k]);
    }
}

static void test_every_bar_keeps_its_name_and_time(void)
{
    g_autoptr(GPtrArray) runs = made_up_runs(TEXTS("a", "b", "c", "d", "e", "f", "g", "h"),
                                             TIMES(1e3, 2e3, 3e3, 4e3, 5e3, 6e3, 7e3, 8e3));
    g_autoptr(kiln_plot) plot = kiln_chart_runs(runs, NULL);
    g_autoptr(kiln_figure) figure =
        kiln_figure_new(plot, &(kiln_canvas){.width = 900, .height = 260});
    g_assert_cmpuint(figure->y_ticks.count, ==, 8);
    size_t labels = 0;
    for (guint i = 0; i < figure->captions->len; i++)
        labels += g_array_index(figure->captions, kiln_caption, i).haloed;
    g_assert_cmpuint(labels, ==, 8);
}

static void test_hover(void)
{
    g_autoptr(kiln_sweep) sweep = made_up_sweep("100,1k,10k");
    made_up_line(sweep, "tuned", 0, COUNTED(50, 70, 500));
    g_autoptr(kiln_plot) plot = kiln_chart_sweep(sweep, KILN_SWEEP_TIME);
    g_autoptr(kiln_figure) figure =
        kiln_figure_new(plot, &(kiln_canvas){900, 500, .text_scale = 1.5});
    double x = 1000, y = 70;
    kiln_figure_to_pixels(figure, &x, &y);
    kiln_hover hover;
    g_assert_true(kiln_figure_hover(figure, x + 3, y - 3, &hover));
    g_assert_cmpstr(hover.text, ==, "Device\nn = 1,000\n70.0 ns");
    g_assert_false(kiln_figure_hover(figure, 1, 1, &hover));
    kiln_figure_to_data(figure, &x, &y);
    g_assert_cmpfloat_with_epsilon(x, 1000, 1e-6);
    g_assert_cmpfloat_with_epsilon(y, 70, 1e-6);
}

static void test_a_large_picture_is_averaged(void)
{
    enum {
        SIDE = 1024
    };
    g_autoptr(kiln_plot) plot = kiln_plot_new();
    plot->picture =
        (kiln_picture){.width = SIDE, .height = SIDE, .rgba = g_malloc0_n((size_t)SIDE * SIDE, 4)};
    for (size_t i = 0; i < (size_t)SIDE * SIDE * 4; i++) /* black and white stripes */
        plot->picture.rgba[i] = i % 4 == 3 || i / 4 % 2 ? UINT8_MAX : 0;
    g_autoptr(kiln_figure) figure =
        kiln_figure_new(plot, &(kiln_canvas){.width = 500, .height = 240});
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 500, 240);
    cairo_t *cr = cairo_create(surface);
    kiln_figure_paint(figure, cr);
    cairo_destroy(cr);
    const kiln_box area = kiln_figure_area(figure);
    const uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    for (size_t x = 10; x < 100; x++)
        g_assert_cmpfloat_with_epsilon(pixels[100 * (size_t)500 + (size_t)area.x + x] & 0xff, 128.0,
                                       40);
    cairo_surface_destroy(surface);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/figure/texts-have-room", test_texts_have_room);
    g_test_add_func("/figure/bars-keep-their-texts", test_every_bar_keeps_its_name_and_time);
    g_test_add_func("/figure/hover", test_hover);
    g_test_add_func("/figure/averaged", test_a_large_picture_is_averaged);
    return g_test_run();
}
