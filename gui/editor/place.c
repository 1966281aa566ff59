#include "gui/editor/place.h"

#include "gui/editor/marks.h"
#include "gui/model/signal.h"

enum {
    SCROLLS = 3, /* in as many frames: one misses if the lines are still being measured */
};

struct _KilnPlace {
    GObject parent;
    GtkTextView *view;
    GtkTextMark *mark; /* the buffer's */
    double height;     /* at which the view is to show it, from 0 to 1 */
    bool is_held;
    guint frames_left;
};

G_DEFINE_FINAL_TYPE(KilnPlace, kiln_place, G_TYPE_OBJECT)

static gboolean on_frame(GtkWidget *view, G_GNUC_UNUSED GdkFrameClock *clock, void *data)
{
    KilnPlace *self = data;
    if (--self->frames_left < SCROLLS && self->is_held && gtk_widget_get_mapped(view)) {
        gtk_text_view_scroll_to_mark(self->view, self->mark, 0, TRUE, 0, self->height);
        self->is_held = self->frames_left > 0;
    }
    return self->frames_left > 0;
}

static void await_layout(KilnPlace *self)
{
    if (!self->is_held)
        return;
    if (self->frames_left == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(self->view), on_frame, g_object_ref(self),
                                     g_object_unref);
    self->frames_left = 1 + SCROLLS;
}

static void hold(KilnPlace *self, const GtkTextIter *at, double height)
{
    gtk_text_buffer_move_mark(gtk_text_iter_get_buffer(at), self->mark, at);
    self->height = height;
    self->is_held = true;
    await_layout(self);
}

void kiln_place_hold(KilnPlace *self, size_t marked_line)
{
    GtkTextIter at = kiln_marks_locate(gtk_text_view_get_buffer(self->view), marked_line, 0);
    GdkRectangle in_sight;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self->view)) || (self->is_held && !marked_line))
        return;
    gtk_text_view_get_visible_rect(self->view, &in_sight);
    if (!marked_line)
        gtk_text_view_get_line_at_y(self->view, &at, in_sight.y, NULL);
    hold(self, &at, marked_line ? 0.5 : 0);
}

/* GTK 4.8 drifts down a new text that it measures before the view has a size. */
static void on_mark_set(KilnPlace *self, const GtkTextIter *at, GtkTextMark *mark,
                        GtkTextBuffer *buffer)
{
    if (mark != gtk_text_buffer_get_insert(buffer))
        return;
    self->is_held = false;
    if (gtk_text_iter_is_start(at) && !gtk_text_buffer_get_has_selection(buffer))
        hold(self, at, 0);
}

KilnPlace *kiln_place_new(GtkTextView *view)
{
    KilnPlace *self = g_object_new(KILN_TYPE_PLACE, NULL);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    const GtkTextIter start = kiln_marks_locate(buffer, 1, 0);
    self->view = view;
    self->mark = gtk_text_buffer_create_mark(buffer, NULL, &start, TRUE);
    kiln_listen(view, "map", await_layout, self);
    kiln_listen(buffer, "mark-set", on_mark_set, self);
    return self;
}

static void kiln_place_class_init(G_GNUC_UNUSED KilnPlaceClass *class)
{
}

static void kiln_place_init(G_GNUC_UNUSED KilnPlace *self)
{
}
