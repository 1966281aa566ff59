#include "gui/plots/navigator.h"

#include "gui/action.h"
#include "gui/model/signal.h"

#include <math.h>

#define KEY_ZOOM 2.0
#define WHEEL_ZOOM 1.4
#define KEY_PAN 0.2           /* of the view */
#define PIXELS_PER_NOTCH 30.0 /* of a touchpad's scrolling */

struct _KilnNavigator {
    GObject parent;
    KilnPlotArea *area;
    GActionMap *actions;
    kiln_plot_view whole;
    kiln_plot_view view;
    double least;
    double dragged_x, dragged_y, pinched; /* so far, in the gesture under way */
};

G_DEFINE_FINAL_TYPE(KilnNavigator, kiln_navigator, G_TYPE_OBJECT)

static guint moved_signal;

static double span_of(kiln_interval interval)
{
    return interval.high - interval.low;
}

static double middle_of(kiln_interval interval)
{
    return interval.low / 2 + interval.high / 2;
}

static kiln_interval place(kiln_interval whole, double middle, double span)
{
    if (!(span < span_of(whole) * (1 - 1e-9)))
        return whole;
    const double low = CLAMP(middle - span / 2, whole.low, whole.high - span);
    return (kiln_interval){low, low + span};
}

static bool is_zoomed(KilnNavigator *self)
{
    return span_of(self->view.x) < span_of(self->whole.x) ||
           span_of(self->view.y) < span_of(self->whole.y);
}

static bool can_move(KilnNavigator *self)
{
    return kiln_interval_is_set(self->whole.x) && kiln_plot_area_get_figure(self->area);
}

kiln_plot_view kiln_navigator_get_view(KilnNavigator *self)
{
    return is_zoomed(self) ? self->view : (kiln_plot_view){0};
}

static void apply(KilnNavigator *self, kiln_plot_view view)
{
    self->view = view;
    kiln_plot_area_set_view(self->area, kiln_navigator_get_view(self));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->area), is_zoomed(self) ? "grab" : NULL);
    kiln_action_enable(self->actions, "zoom-in",
                       MAX(span_of(view.x), span_of(view.y)) > self->least * (1 + 1e-6));
    kiln_action_enable(self->actions, "zoom-out", is_zoomed(self));
    kiln_action_enable(self->actions, "all", is_zoomed(self));
}

static void move_to(KilnNavigator *self, double x, double y, double width, double height)
{
    apply(self, (kiln_plot_view){place(self->whole.x, x, width), place(self->whole.y, y, height)});
    g_signal_emit(self, moved_signal, 0);
}

void kiln_navigator_set_limits(KilnNavigator *self, kiln_plot_view whole, double least)
{
    const kiln_plot_view view = is_zoomed(self) ? self->view : whole;
    self->whole = whole;
    self->least = least;
    apply(self, (kiln_plot_view){place(whole.x, middle_of(view.x), span_of(view.x)),
                                 place(whole.y, middle_of(view.y), span_of(view.y))});
}

/* What is at x, y stays there. A picture's view widens into the room beside it. */
static void zoom_about(KilnNavigator *self, double factor, double x, double y)
{
    const kiln_plot_view view = self->view;
    GtkWidget *area = GTK_WIDGET(self->area);
    const double shape = kiln_interval_is_set(self->whole.y)
                             ? (double)gtk_widget_get_width(area) / gtk_widget_get_height(area)
                             : 1;
    const double before = MAX(span_of(view.x) / shape, span_of(view.y));
    const double after = MAX(before / factor, MIN(self->least, before));
    move_to(self, x - (x - middle_of(view.x)) * after / before,
            y - (y - middle_of(view.y)) * after / before, after * shape, after);
}

static void zoom(KilnNavigator *self, double factor)
{
    if (can_move(self))
        zoom_about(self, factor, middle_of(self->view.x), middle_of(self->view.y));
}

static void zoom_at_pixel(KilnNavigator *self, double factor, double x, double y)
{
    kiln_figure_to_data(kiln_plot_area_get_figure(self->area), &x, &y);
    zoom_about(self, factor, CLAMP(x, self->view.x.low, self->view.x.high),
               CLAMP(y, self->view.y.low, self->view.y.high));
}

/* By shares of the view. */
static void pan(KilnNavigator *self, double right, double down)
{
    const double width = span_of(self->view.x), height = span_of(self->view.y);
    move_to(self, middle_of(self->view.x) + right * width, middle_of(self->view.y) + down * height,
            width, height);
}

static void zoom_in(KilnNavigator *self)
{
    zoom(self, KEY_ZOOM);
}

static void zoom_out(KilnNavigator *self)
{
    zoom(self, 1 / KEY_ZOOM);
}

static void show_all(KilnNavigator *self)
{
    move_to(self, 0, 0, INFINITY, INFINITY);
}

static gboolean on_scrolled(KilnNavigator *self, G_GNUC_UNUSED double across, double down,
                            GtkEventControllerScroll *scroll)
{
    if (!can_move(self))
        return GDK_EVENT_PROPAGATE;
    const bool is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    double x = 0, y = 0;
    kiln_plot_area_get_pointer(self->area, &x, &y);
    zoom_at_pixel(self, pow(WHEEL_ZOOM, -down / (is_wheel ? 1 : PIXELS_PER_NOTCH)), x, y);
    return GDK_EVENT_STOP;
}

static void on_gesture_begun(KilnNavigator *self)
{
    self->dragged_x = self->dragged_y = 0;
    self->pinched = 1;
}

static void on_dragged(KilnNavigator *self, double x, double y)
{
    if (!can_move(self) || !is_zoomed(self))
        return;
    const kiln_box box = kiln_figure_area(kiln_plot_area_get_figure(self->area));
    pan(self, (self->dragged_x - x) / box.width, (self->dragged_y - y) / box.height);
    self->dragged_x = x;
    self->dragged_y = y;
}

static void on_pinched(KilnNavigator *self, double scale, GtkGesture *pinch)
{
    double x = 0, y = 0;
    if (can_move(self) && gtk_gesture_get_bounding_box_center(pinch, &x, &y))
        zoom_at_pixel(self, scale / self->pinched, x, y);
    self->pinched = scale;
}

static gboolean on_key(KilnNavigator *self, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType modifiers)
{
    if (!can_move(self) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    switch (key) {
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_KP_Add: zoom_in(self); break;
    case GDK_KEY_minus:
    case GDK_KEY_KP_Subtract: zoom_out(self); break;
    case GDK_KEY_0:
    case GDK_KEY_KP_0: show_all(self); break;
    case GDK_KEY_Left: pan(self, -KEY_PAN, 0); break;
    case GDK_KEY_Right: pan(self, KEY_PAN, 0); break;
    case GDK_KEY_Up: pan(self, 0, -KEY_PAN); break;
    case GDK_KEY_Down: pan(self, 0, KEY_PAN); break;
    case GDK_KEY_Home: pan(self, -INFINITY, 0); break;
    case GDK_KEY_End: pan(self, INFINITY, 0); break;
    default: return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

static void control(KilnNavigator *self, void *controller, const char *signal, GCallback handler)
{
    kiln_listen(controller, signal, handler, self);
    if (GTK_IS_GESTURE(controller))
        kiln_listen(controller, "begin", on_gesture_begun, self);
    gtk_widget_add_controller(GTK_WIDGET(self->area), controller);
}

KilnNavigator *kiln_navigator_new(KilnPlotArea *area, GActionMap *actions)
{
    static const KilnAction moves[] = {
        {"zoom-in", G_CALLBACK(zoom_in), NULL},
        {"zoom-out", G_CALLBACK(zoom_out), NULL},
        {"all", G_CALLBACK(show_all), NULL},
    };
    KilnNavigator *self = g_object_new(KILN_TYPE_NAVIGATOR, NULL);
    self->area = area;
    self->actions = g_object_ref(actions);
    kiln_actions_add(actions, moves, G_N_ELEMENTS(moves), self);
    control(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
            G_CALLBACK(on_scrolled));
    control(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_dragged));
    control(self, gtk_gesture_zoom_new(), "scale-changed", G_CALLBACK(on_pinched));
    control(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    apply(self, self->whole);
    return self;
}

static void finalize(GObject *object)
{
    g_object_unref(KILN_NAVIGATOR(object)->actions);
    G_OBJECT_CLASS(kiln_navigator_parent_class)->finalize(object);
}

static void kiln_navigator_class_init(KilnNavigatorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    moved_signal = kiln_signal_new("moved", class, G_TYPE_NONE);
}

static void kiln_navigator_init(G_GNUC_UNUSED KilnNavigator *self)
{
}
