#include "gui/inside/step_bar.h"

#include "base/text.h"
#include "gui/look.h"
#include "gui/model/signal.h"

struct _KilnStepBar {
    AdwBin parent;
    GtkRange *slider;
    GtkLabel *position;
    GtkWidget *write_button;
    const kiln_trace *trace; /* NULL while the slider is being set up */
    size_t goal;
};

G_DEFINE_FINAL_TYPE(KilnStepBar, kiln_step_bar, ADW_TYPE_BIN)

static guint stepped_signal;

size_t kiln_step_bar_get_step(KilnStepBar *self)
{
    return (size_t)round(gtk_range_get_value(self->slider)) - 1;
}

void kiln_step_bar_go_to(KilnStepBar *self, size_t step)
{
    gtk_range_set_value(self->slider, (double)step + 1);
}

static bool passes_barrier(const kiln_trace *trace, size_t step)
{
    return trace->steps[step].barriers > (step > 0 ? trace->steps[step - 1].barriers : 0);
}

/* Or else the first or the last step. */
static size_t find_barrier(const kiln_trace *trace, size_t step, bool forward)
{
    const size_t end = forward ? trace->step_count - 1 : 0;
    while (step != end) {
        step = forward ? step + 1 : step - 1;
        if (passes_barrier(trace, step))
            break;
    }
    return step;
}

static size_t find_step(KilnStepBar *self, const char *way)
{
    const size_t step = kiln_step_bar_get_step(self);
    if (g_str_has_suffix(way, "-barrier"))
        return find_barrier(self->trace, step, g_str_equal(way, "next-barrier"));
    if (g_str_equal(way, "previous") || g_str_equal(way, "next"))
        return g_str_equal(way, "next") ? step + 1 : MAX(step, 1) - 1;
    if (g_str_equal(way, "write"))
        return self->goal - 1;
    return g_str_equal(way, "first") ? 0 : self->trace->step_count - 1;
}

static void move(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *way)
{
    KilnStepBar *self = KILN_STEP_BAR(widget);
    if (self->trace)
        kiln_step_bar_go_to(self, find_step(self, g_variant_get_string(way, NULL)));
}

static gboolean on_key(G_GNUC_UNUSED GtkWidget *owner, GVariant *way, void *self)
{
    move(self, NULL, way);
    return TRUE;
}

static void add_key(KilnStepBar *self, GtkEventController *keys, guint key, const char *way)
{
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(key, 0),
                                        gtk_callback_action_new(on_key, self, NULL), "s", way));
}

/* An entry keeps its arrows, but the slider's own idea of a page is overruled. */
void kiln_step_bar_take_keys(KilnStepBar *self, GtkWidget *owner)
{
    GtkEventController *early = gtk_shortcut_controller_new(),
                       *late = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(early, GTK_PHASE_CAPTURE);
    add_key(self, early, GDK_KEY_Page_Up, "previous-barrier");
    add_key(self, early, GDK_KEY_Page_Down, "next-barrier");
    add_key(self, late, GDK_KEY_Left, "previous");
    add_key(self, late, GDK_KEY_Right, "next");
    add_key(self, late, GDK_KEY_Home, "first");
    add_key(self, late, GDK_KEY_End, "last");
    gtk_widget_add_controller(owner, early);
    gtk_widget_add_controller(owner, late);
}

static void show_position(KilnStepBar *self)
{
    g_autofree char *text =
        g_strdup_printf("%s of %s", kiln_format_count(kiln_step_bar_get_step(self) + 1).text,
                        kiln_format_count(self->trace->step_count).text);
    kiln_label_set_plain(self->position, text);
}

static void on_slid(KilnStepBar *self)
{
    if (!self->trace)
        return;
    show_position(self);
    g_signal_emit(self, stepped_signal, 0);
}

void kiln_step_bar_show(KilnStepBar *self, const kiln_trace *trace, size_t step, size_t goal)
{
    self->trace = NULL;
    gtk_range_set_range(self->slider, 1, (double)trace->step_count);
    kiln_step_bar_go_to(self, step);
    self->trace = trace;
    self->goal = goal;
    gtk_widget_set_visible(self->write_button, goal > 0);
    /* So that the buttons stay under the pointer as the number grows. */
    gtk_label_set_width_chars(self->position,
                              2 * (int)strlen(kiln_format_count(trace->step_count).text) + 3);
    show_position(self);
}

void kiln_step_bar_focus(KilnStepBar *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->slider));
}

static void kiln_step_bar_class_init(KilnStepBarClass *class)
{
    stepped_signal = kiln_signal_new("stepped", class, G_TYPE_NONE);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget, "steps.move", "s", move);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/inside/step_bar.ui");
    gtk_widget_class_bind_template_child(widget, KilnStepBar, slider);
    gtk_widget_class_bind_template_child(widget, KilnStepBar, position);
    gtk_widget_class_bind_template_child(widget, KilnStepBar, write_button);
    gtk_widget_class_bind_template_callback(widget, on_slid);
}

static void kiln_step_bar_init(KilnStepBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
