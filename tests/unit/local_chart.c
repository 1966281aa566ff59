/* The picture of local memory, from made-up traces. */
#include "tests/support/sketches.h"

enum {
    MOST_CELLS = 1056,
    MOST_PHASES = 12
};

typedef struct {
    kiln_trace trace;
    kiln_local_array array;
    kiln_local_phase phases[MOST_PHASES];
    kiln_local_write writes[MOST_PHASES][MOST_CELLS];
    double values[MOST_CELLS];
} story;

static story *story_new(size_t count, size_t columns)
{
    story *self = g_new0(story, 1);
    self->array = (kiln_local_array){"t", count, columns};
    self->trace = (kiln_trace){.local = {count}, .locals = &self->array, 1, self->phases};
    return self;
}

static void begin_phase(story *self, size_t line)
{
    const size_t at = self->trace.phase_count++;
    self->phases[at] = (kiln_local_phase){"a.cl", line, self->writes[at], 0};
}

static void store(story *self, size_t index, double value, size_t from)
{
    const size_t at = self->trace.phase_count - 1;
    self->values[index] = value;
    self->writes[at][self->phases[at].write_count++] =
        (kiln_local_write){0, index, {KILN_VALUE_DOUBLE, .real = value}, index, from};
}

static void add_into(story *self, size_t index, size_t other)
{
    store(self, index, self->values[index] + self->values[other], other + 1);
}

/* With 1, 2, 3… */
static story *filled(size_t count)
{
    story *self = story_new(count, 0);
    begin_phase(self, 5);
    for (size_t i = 0; i < count; i++)
        store(self, i, (double)i + 1, 0);
    return self;
}

static story *reduction(size_t count, size_t last_gap)
{
    story *self = filled(count);
    for (size_t gap = count / 2; gap >= last_gap; gap /= 2) {
        begin_phase(self, 9);
        for (size_t i = 0; i < gap; i++)
            add_into(self, i, i + gap);
    }
    begin_phase(self, 0);
    return self;
}

static void assert_says(const story *self, size_t phases, const char *title, const char *point)
{
    g_autoptr(kiln_plot) plot = kiln_chart_local_memory(&self->trace, 0, phases);
    g_autofree char *name = g_strdup_printf("fold-%zu-at-%zu", self->array.count, phases);
    kiln_figure_free(figure_of(plot, name));
    g_assert_cmpstr(plot->title + strlen("Local array t "), ==, title);
    g_assert_cmpstr(plot->subtitle, ==, point);
}

static void test_fold(void)
{
    g_autofree story *self = reduction(8, 1);
    assert_says(self, 0, "at the start", "Nothing is written yet");
    assert_says(self, 1, "at barrier 1, on line 5", "8 values to fold");
    assert_says(self, 3, "at barrier 3, on line 9", "2 values to fold: 16 and 20");
    assert_says(self, 99, "at the end", "Folded into one value: 36");
    self->trace.who.item[0] = 8 + 1; /* of the second work-group */
    g_autoptr(kiln_plot) plot = kiln_chart_local_memory(&self->trace, 0, 3);
    g_autoptr(kiln_figure) figure = kiln_figure_new(plot, &usual_canvas);
    g_assert_cmpuint(count_boxes(figure, KILN_INK_GOOD, "t["), ==, 8 + 4 + 2);
    g_assert_cmpuint(count_boxes(figure, KILN_INK_IDLE, "t["), ==, 4 + 6);
    g_assert_cmpuint(count_shapes(figure, KILN_SHAPE_ARROW, KILN_INK_GOOD, NULL), ==, 3 + 1);
    g_assert_cmpuint(count_shapes(figure, KILN_SHAPE_ARROW, KILN_INK_TEXT, NULL), ==, 2);
    find_box(figure, "t[1] = 20\nWritten by work-item 1 of the work-group, after reading t[3]");
}

static void test_long_folds(void)
{
    g_autofree story *self = reduction(1024, 1);
    assert_says(self, 2, "at barrier 2, on line 9", "512 values to fold");
    assert_says(self, 11, "at barrier 11, on line 9", "Folded into one value: 524800");
}

static void test_early_stop(void)
{
    g_autofree story *self = reduction(256, 2);
    g_autoptr(kiln_plot) plot = kiln_chart_local_memory(&self->trace, 0, 9);
    g_autoptr(kiln_figure) figure = figure_of(plot, "early-stop");
    g_assert_cmpstr(plot->subtitle, ==, "The fold stops at 2 values: 16384 and 16512");
    g_assert_cmpuint(count_boxes(figure, KILN_INK_BAD, "t["), ==, 2);
    g_autoptr(kiln_figure) small = kiln_figure_new(plot, &small_canvas);
    g_assert_cmpuint(count_shapes(small, KILN_SHAPE_TEXT, KILN_INK_BAD, "16512"), ==, 1);
    self->trace.phases_left_out = 1; /* so it may go on */
    assert_says(self, 8, "at barrier 8, on line 9", "2 values to fold: 16384 and 16512");
}

static void test_last_values_are_read(void)
{
    g_autofree story *self = reduction(4, 2);
    const kiln_traced_access reads[] = {
        {KILN_MOVE_READ, KILN_IN_LOCAL, "t", .index = {KILN_VALUE_SIGNED, .integer = 0}},
        {KILN_MOVE_READ, KILN_IN_LOCAL, "t", .index = {KILN_VALUE_SIGNED, .integer = 1}},
    };
    kiln_trace_step step = {.barriers = 2, .accesses = reads, 1};
    self->trace.steps = &step;
    self->trace.step_count = 1;
    assert_says(self, 3, "at the end", "The fold stops at 2 values: 4 and 6");
    step.access_count = 2;
    assert_says(self, 3, "at the end", "2 values to fold: 4 and 6");
}

static void test_interleaved(void)
{
    g_autofree story *self = filled(64);
    for (size_t gap = 1; gap < 64; gap *= 2) {
        begin_phase(self, 9);
        for (size_t i = 0; i < 64; i += 2 * gap)
            add_into(self, i, i + gap);
    }
    g_autoptr(kiln_plot) plot = kiln_chart_local_memory(&self->trace, 0, 7);
    g_autoptr(kiln_figure) figure = figure_of(plot, "interleaved");
    g_assert_cmpstr(plot->subtitle, ==, "Folded into one value: 2080");
    g_assert_cmpuint(count_shapes(figure, KILN_SHAPE_TEXT, KILN_INK_GOOD, "1552"), ==, 1);
}

static void test_scan(void)
{
    g_autofree story *self = filled(16);
    for (size_t gap = 1; gap < 16; gap *= 2) {
        begin_phase(self, 9);
        for (size_t i = 15; i >= gap; i--)
            add_into(self, i, i - gap);
    }
    g_autoptr(kiln_plot) plot = kiln_chart_local_memory(&self->trace, 0, 5);
    g_autoptr(kiln_figure) figure = figure_of(plot, "scan");
    g_assert_cmpstr(plot->subtitle, ==, "8 of 16 cells written");
    g_assert_cmpuint(
        count_boxes(figure, KILN_INK_IDLE, NULL) + count_boxes(figure, KILN_INK_BAD, NULL), ==, 0);
}

static void test_padded_tile(const void *data)
{
    const size_t side = GPOINTER_TO_SIZE(data);
    g_autofree story *self = story_new(side * (side + 1), side + 1);
    begin_phase(self, 5);
    for (size_t i = 0; i < side * side; i++)
        store(self, i + i / side, (double)i / 7, 0);
    begin_phase(self, 0);
    g_autoptr(kiln_plot) plot = kiln_chart_local_memory(&self->trace, 0, 1);
    g_autoptr(kiln_figure) figure = figure_of(plot, side == 16 ? "tile-16" : "tile-32");
    g_assert_cmpuint(count_boxes(figure, KILN_INK_GOOD, "t["), ==, side * side);
    g_assert_cmpuint(count_boxes(figure, KILN_INK_NONE, "Never written"), ==, side);
    g_assert_cmpfloat(find_box(figure, "t[1][0] ")->box.x, ==, find_box(figure, "t[0][0] ")->box.x);
    g_autoptr(kiln_plot) later = kiln_chart_local_memory(&self->trace, 0, 2);
    g_assert_cmpstr(later->subtitle, ==, "Unchanged since barrier 1");
}

static void test_flat_tile(void)
{
    g_autofree story *self = filled(64);
    self->trace.local[0] = self->trace.local[1] = 8;
    g_autoptr(kiln_plot) plot = kiln_chart_local_memory(&self->trace, 0, 1);
    g_autoptr(kiln_figure) figure = figure_of(plot, "flat-tile");
    g_assert_cmpfloat(find_box(figure, "t[8] = 9")->box.x, ==, find_box(figure, "t[0] = 1")->box.x);
    g_autoptr(kiln_plot) none = kiln_chart_local_memory(&self->trace, 1, 1);
    g_assert_nonnull(none->message);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/local-chart/fold", test_fold);
    g_test_add_func("/local-chart/long-folds", test_long_folds);
    g_test_add_func("/local-chart/early-stop", test_early_stop);
    g_test_add_func("/local-chart/last-values-are-read", test_last_values_are_read);
    g_test_add_func("/local-chart/interleaved", test_interleaved);
    g_test_add_func("/local-chart/scan", test_scan);
    g_test_add_data_func("/local-chart/tile-16", GSIZE_TO_POINTER(16), test_padded_tile);
    g_test_add_data_func("/local-chart/tile-32", GSIZE_TO_POINTER(32), test_padded_tile);
    g_test_add_func("/local-chart/flat-tile", test_flat_tile);
    return g_test_run();
}
