#include "gui/plots/array_display.h"

#include "base/error.h"
#include "gui/model/signal.h"
#include "gui/plots/navigator.h"
#include "workbench/plot/array_charts.h"

#include <math.h>

enum {
    FEWEST_IN_VIEW = 4,
    LINE_CELLS = 1000,
    SMALLEST_PICTURE = 512, /* enough to save, however small the area is */
    LARGEST_PICTURE = 2048,
};

#define VALUE_MARGIN 0.05
#define FINEST_SHARE 1e-6 /* of a histogram of reals */

struct _KilnArrayDisplay {
    GObject parent;
    KilnPlotArea *area;
    KilnArrayFeed *feed;
    KilnNavigator *navigator;
    KilnOutcome *outcome; /* NULL while released */
    KilnArrayWish wish;
    kiln_digest *digest; /* of the plot in the area */
    size_t launch;       /* of that digest */
    kiln_interval seen;  /* the values up to that launch, so that the scale holds still */
};

G_DEFINE_FINAL_TYPE(KilnArrayDisplay, kiln_array_display, G_TYPE_OBJECT)

static guint shown_signal, failed_signal;

/* The elements that are at least partly in view; zeros for all. */
static kiln_stretch stretch_of(kiln_interval view)
{
    if (!kiln_interval_is_set(view))
        return (kiln_stretch){0};
    const size_t first = (size_t)MAX(floor(view.low + 0.5), 0);
    return (kiln_stretch){first, (size_t)ceil(view.high + 0.5) - first};
}

/* In leaps, so that a resize seldom costs a fetch. */
static size_t picture_side(KilnArrayDisplay *self, int pixels)
{
    const int dots = pixels * gtk_widget_get_scale_factor(GTK_WIDGET(self->area));
    size_t side = SMALLEST_PICTURE;
    while (side < LARGEST_PICTURE && (double)side * 1.25 < dots)
        side *= 2;
    return side;
}

static void fetch(KilnArrayDisplay *self)
{
    if (!self->outcome)
        return;
    const kiln_plot_view view = kiln_navigator_get_view(self->navigator);
    KilnArrayWish wish = self->wish;
    kiln_digest_request *request = &wish.digest;
    if (self->digest) /* the worker's choice holds while zooming or stepping */
        request->form = self->digest->form;
    if (request->form == KILN_DIGEST_HISTOGRAM) {
        request->values[0] = view.x.low;
        request->values[1] = view.x.high;
    } else {
        GtkWidget *area = GTK_WIDGET(self->area);
        request->x = stretch_of(view.x);
        request->y = stretch_of(view.y);
        request->width = request->form == KILN_DIGEST_LINE
                             ? LINE_CELLS
                             : picture_side(self, gtk_widget_get_width(area));
        request->height = picture_side(self, gtk_widget_get_height(area));
    }
    kiln_array_feed_wish(self->feed, &wish);
}

static void limit_navigation(KilnArrayDisplay *self, const kiln_digest *digest)
{
    kiln_plot_view whole = {.x = {-0.5, (double)digest->columns - 0.5}};
    double least = FEWEST_IN_VIEW;
    if (digest->form == KILN_DIGEST_PICTURE) {
        whole.y = (kiln_interval){-0.5, (double)digest->rows - 0.5};
    } else if (digest->form == KILN_DIGEST_HISTOGRAM) {
        const double spread = digest->highest - digest->lowest;
        const bool is_real = kiln_scalar_is_real(digest->scalar);
        const double margin = is_real ? spread * VALUE_MARGIN : 0.5;
        whole.x = spread > 0 && isfinite(spread + 2 * margin)
                      ? (kiln_interval){digest->lowest - margin, digest->highest + margin}
                      : (kiln_interval){0};
        least = is_real ? spread * FINEST_SHARE : least;
    }
    kiln_navigator_set_limits(self->navigator, whole, least);
}

static void dress_as_step(KilnArrayDisplay *self, kiln_plot *plot, size_t launch)
{
    const kiln_digest *digest = self->digest;
    const kiln_result *result = kiln_outcome_get_result(self->outcome);
    /* Swapped arrays take turns, so the kernel names them. */
    plot->title = kiln_plot_text(plot, "%s after %s launch%s", result->kernel,
                                 kiln_format_count(launch).text, launch == 1 ? "" : "es");
    if (kiln_status_is_mismatch(result->status))
        kiln_plot_add_note(plot, "Mismatches are marked at launch %s only.",
                           kiln_format_count(result->launches).text);
    if (launch <= self->launch)
        self->seen = kiln_interval_empty();
    kiln_interval_include(&self->seen, digest->lowest);
    kiln_interval_include(&self->seen, digest->highest);
    plot->colour.range = self->seen;
    if (digest->form == KILN_DIGEST_LINE && !digest->unwritten && !digest->not_finite)
        plot->y.range =
            kiln_scale_fit(KILN_SCALE_LINEAR, KILN_UNIT_NONE, self->seen, VALUE_MARGIN).range;
}

static void on_fed(KilnArrayDisplay *self, kiln_digest *digest)
{
    const KilnArrayWish *granted = kiln_array_feed_get_granted(self->feed);
    kiln_digest_free(self->digest);
    self->digest = digest;
    kiln_plot *plot = kiln_chart_array(digest);
    if (granted->replays)
        dress_as_step(self, plot, granted->launch);
    self->launch = granted->replays ? granted->launch : SIZE_MAX;
    kiln_plot_area_show(self->area, plot);
    limit_navigation(self, digest);
    g_signal_emit(self, shown_signal, 0, digest);
}

static void forget_array(KilnArrayDisplay *self)
{
    g_clear_pointer(&self->digest, kiln_digest_free);
    self->launch = SIZE_MAX;
    kiln_navigator_set_limits(self->navigator, (kiln_plot_view){0}, 0);
}

static void on_failed(KilnArrayDisplay *self, const kiln_error *error)
{
    forget_array(self);
    kiln_plot_area_say(self->area, error->message);
    g_signal_emit(self, failed_signal, 0, error);
}

static void on_hovered(KilnArrayDisplay *self, kiln_hover *hover)
{
    if (!self->digest || hover->series)
        return;
    g_autofree char *text = kiln_chart_describe_cell(self->digest, hover->index);
    g_strlcpy(hover->text, text, sizeof hover->text);
}

static bool shows_array(KilnArrayDisplay *self, const kiln_digest_request *request)
{
    const char *array = self->wish.digest.array;
    if (!array && self->digest)
        array = self->digest->array;
    return request->form == self->wish.digest.form && g_strcmp0(request->array, array) == 0;
}

void kiln_array_display_show(KilnArrayDisplay *self, KilnOutcome *outcome, KilnArrayWish wish)
{
    const bool is_other_run = g_set_object(&self->outcome, outcome);
    if (is_other_run)
        kiln_array_feed_set_run(self->feed, outcome);
    if (is_other_run || !shows_array(self, &wish.digest)) {
        forget_array(self);
        kiln_plot_area_say(self->area, "Fetching values…");
    }
    self->wish = wish;
    fetch(self);
}

void kiln_array_display_release(KilnArrayDisplay *self)
{
    g_clear_object(&self->outcome);
    kiln_array_feed_set_run(self->feed, NULL);
    forget_array(self);
}

KilnArrayDisplay *kiln_array_display_new(KilnPlotArea *area, KilnArrayFeed *feed,
                                         GActionMap *actions)
{
    KilnArrayDisplay *self = g_object_new(KILN_TYPE_ARRAY_DISPLAY, NULL);
    self->area = g_object_ref(area);
    self->feed = g_object_ref(feed);
    self->navigator = kiln_navigator_new(area, actions);
    kiln_listen(feed, "fed", on_fed, self);
    kiln_listen(feed, "failed", on_failed, self);
    kiln_listen(area, "hovered", on_hovered, self);
    kiln_listen(area, "resized", fetch, self);
    kiln_listen(self->navigator, "moved", fetch, self);
    return self;
}

static void finalize(GObject *object)
{
    KilnArrayDisplay *self = KILN_ARRAY_DISPLAY(object);
    kiln_digest_free(self->digest);
    g_clear_object(&self->outcome);
    g_object_unref(self->navigator);
    g_object_unref(self->feed);
    g_object_unref(self->area);
    G_OBJECT_CLASS(kiln_array_display_parent_class)->finalize(object);
}

static void kiln_array_display_class_init(KilnArrayDisplayClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    shown_signal = kiln_signal_new("shown", class, G_TYPE_POINTER);
    failed_signal = kiln_signal_new("failed", class, G_TYPE_POINTER);
}

static void kiln_array_display_init(G_GNUC_UNUSED KilnArrayDisplay *self)
{
}
