/* What the plot of a digest shows and says. */
#include "workbench/plot/array_charts.h"
#include "tests/support/assertions.h"
#include "workbench/plot/figure.h"

#include <math.h>

static kiln_series *series_of(const kiln_plot *plot, guint index)
{
    g_assert_cmpuint(index, <, plot->series->len);
    return plot->series->pdata[index];
}

static kiln_hover hover_at(const kiln_plot *plot, double x, double y)
{
    g_autoptr(kiln_figure) figure = kiln_figure_new(plot, &(kiln_canvas){800, .height = 500});
    kiln_hover hover;
    kiln_figure_to_pixels(figure, &x, &y);
    g_assert_true(kiln_figure_hover(figure, x, y, &hover));
    return hover;
}

#define assert_hover(plot, x, y, wanted)                                                           \
    G_STMT_START                                                                                   \
    {                                                                                              \
        const kiln_hover found = hover_at(plot, x, y);                                             \
        g_assert_cmpstr(found.text, ==, wanted);                                                   \
    }                                                                                              \
    G_STMT_END

static kiln_digest digest_of(kiln_digest_form form, size_t width, double *numbers, guint8 *flaws)
{
    static char name[] = "c";
    return (kiln_digest){name,           form,
                         KILN_FLOAT,     .columns = width,
                         .rows = 1,      .x = {0, width},
                         .y = {0, 1},    .step = 1,
                         .width = width, .height = 1,
                         .channels = 2,  .lowest = NAN,
                         .highest = NAN, .numbers = numbers,
                         .flaws = flaws};
}

static void test_each_value(void)
{
    kiln_digest digest =
        digest_of(KILN_DIGEST_LINE, 3, (double[]){7, 7, NAN, NAN, 4294967295, 4294967295},
                  (guint8[]){KILN_FLAW_WRONG, KILN_FLAW_UNWRITTEN, 0});
    digest.scalar = KILN_UINT;
    digest.lowest = 7;
    digest.highest = 4294967295;
    digest.wrong = digest.unwritten = 1;
    g_autoptr(kiln_plot) plot = kiln_chart_array(&digest);
    g_assert_cmpstr(plot->title, ==, "c after the run");
    g_assert_cmpstr(plot->subtitle, ==,
                    "uint · 3 values · from 7 to 4294967295 · 1 mismatch · 1 never written");
    g_assert_cmpstr(series_of(plot, 1)->name, ==, "Mismatch");
    g_assert_cmpfloat(kiln_series_datum(series_of(plot, 1), 0)->y, ==, 7);
    g_assert_cmpfloat(kiln_series_datum(series_of(plot, 2), 0)->y, >, digest.highest);
    assert_hover(plot, 0, 7, "Index 0\nValue 7\nMismatch");
    assert_hover(plot, 2, digest.highest, "Index 2\nValue 4294967295");
}

static void test_envelope(void)
{
    kiln_digest digest =
        digest_of(KILN_DIGEST_LINE, 2, (double[]){-1, 4, 0.5, 2}, (guint8[]){0, KILN_FLAW_WRONG});
    digest.columns = 5000;
    digest.x = (kiln_stretch){1000, 1900};
    digest.step = 1000;
    digest.lowest = -1;
    digest.highest = 4;
    g_autoptr(kiln_plot) plot = kiln_chart_array(&digest);
    g_assert_cmpstr(plot->subtitle, ==, "float · 5,000 values · in view: from -1 to 4");
    g_assert_cmpint(series_of(plot, 0)->kind, ==, KILN_SERIES_BAND);
    assert_hover(plot, 1499.5, 0, "Indices 1,000 to 1,999\nValues -1 to 4");
    assert_hover(plot, 2449.5, 1, "Indices 2,000 to 2,899\nValues 0.5 to 2\nMismatch among them");
}

static void test_histogram(void)
{
    kiln_digest digest = digest_of(KILN_DIGEST_HISTOGRAM, 2, (double[]){1200, 0, 5, 2},
                                   (guint8[]){0, KILN_FLAW_WRONG});
    digest.bin_width = 4;
    digest.first_bin = -1;
    g_autoptr(kiln_plot) reals = kiln_chart_array(&digest);
    assert_hover(reals, -2, 600, "-4 to under 0\n1,200 values");
    g_assert_cmpfloat(kiln_series_datum(series_of(reals, 1), 0)->y, ==, 2);
    digest.scalar = KILN_INT;
    g_autoptr(kiln_plot) integers = kiln_chart_array(&digest);
    assert_hover(integers, 2, 1, "0 to 3\n5 values, 2 wrong");
}

static void test_values_with_no_range_are_named(void)
{
    kiln_digest digest = digest_of(KILN_DIGEST_HISTOGRAM, 1, (double[]){9, 0}, (guint8[]){0});
    digest.lowest = digest.highest = 6;
    g_autoptr(kiln_plot) constant = kiln_chart_array(&digest);
    const kiln_label value = kiln_plot_axis_format(&constant->x, 0);
    g_assert_cmpstr(value.text, ==, "6");
    assert_hover(constant, 0, 4, "6\n9 values");

    digest = digest_of(KILN_DIGEST_LINE, 1, (double[]){NAN, NAN}, (guint8[]){KILN_FLAW_NOT_FINITE});
    g_autoptr(kiln_plot) nans = kiln_chart_array(&digest);
    const kiln_label lane =
        kiln_plot_axis_format(&nans->y, kiln_series_datum(series_of(nans, 1), 0)->y);
    g_assert_cmpstr(lane.text, ==, "NaN or infinite");
}

static void test_colours(void)
{
    kiln_digest digest = digest_of(KILN_DIGEST_PICTURE, 2, (double[]){0, 0.2, 1, 1, 0, NAN},
                                   (guint8[]){0, KILN_FLAW_WRONG});
    digest.channels = 3;
    digest.lowest = 0;
    digest.highest = 1;
    digest.wrong = 1;
    g_autoptr(kiln_plot) plot = kiln_chart_array(&digest);
    assert_same_bytes(plot->picture.rgba, ((guint8[]){0, 51, 255, 255, 255, 0, 128, 255}), 8);
    assert_same_bytes(plot->picture.mismatches, ((guint8[]){0, 1}), 2);
    g_autofree char *text = kiln_chart_describe_cell(&digest, hover_at(plot, 1, 0).index);
    g_assert_cmpstr(text, ==, "Row 0, column 1\nValue 1, 0, none\nMismatch");
    digest.highest = 5;
    g_autoptr(kiln_plot) stretched = kiln_chart_array(&digest);
    g_assert_cmpuint(stretched->picture.rgba[2], ==, 51);
    g_assert_cmpstr(stretched->footnote, ==, "Red, green and blue run from 0 to 5.");
}

static void test_nothing_to_show(void)
{
    kiln_digest digest = digest_of(KILN_DIGEST_HISTOGRAM, 0, NULL, NULL);
    g_autoptr(kiln_plot) empty = kiln_chart_array(&digest);
    g_assert_cmpstr(empty->message, ==, "The array is empty.");
    digest.columns = digest.x.count = digest.not_finite = 2;
    g_autoptr(kiln_plot) nans = kiln_chart_array(&digest);
    g_assert_cmpstr(nans->subtitle, ==, "float · 2 values · no numbers · 2 NaN or infinite");
    g_assert_cmpstr(nans->message, ==, "There are no numbers to count.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/array-charts/each-value", test_each_value);
    g_test_add_func("/array-charts/envelope", test_envelope);
    g_test_add_func("/array-charts/histogram", test_histogram);
    g_test_add_func("/array-charts/no-range", test_values_with_no_range_are_named);
    g_test_add_func("/array-charts/colours", test_colours);
    g_test_add_func("/array-charts/nothing-to-show", test_nothing_to_show);
    return g_test_run();
}
