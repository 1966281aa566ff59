#include "gui/form/choice.h"

#include "gui/look.h"
#include "gui/model/signal.h"

struct _KilnChoice {
    AdwBin parent;
    GtkBox *heading;
    GtkLabel *label;
    GtkDropDown *list;
    GtkStringList *items;
    bool filling;
    guint announcement;
};

G_DEFINE_FINAL_TYPE(KilnChoice, kiln_choice, ADW_TYPE_BIN)

static guint chosen_signal;

static bool has_items(KilnChoice *self, const GPtrArray *items)
{
    bool same = g_list_model_get_n_items(G_LIST_MODEL(self->items)) == items->len;
    for (guint i = 0; same && i < items->len; i++)
        same = g_str_equal(kiln_choice_get_item(self, i), items->pdata[i]);
    return same;
}

void kiln_choice_fill(KilnChoice *self, const GPtrArray *items, guint selected)
{
    if (self->announcement)
        return; /* the user's pick comes first, and its handler fills the list again */
    self->filling = true;
    if (!has_items(self, items)) {
        gtk_string_list_splice(self->items, 0, g_list_model_get_n_items(G_LIST_MODEL(self->items)),
                               NULL);
        for (guint i = 0; i < items->len; i++)
            gtk_string_list_take(self->items, g_utf8_make_valid(items->pdata[i], -1));
    }
    gtk_drop_down_set_selected(self->list, selected);
    self->filling = false;
}

const char *kiln_choice_get_item(KilnChoice *self, guint position)
{
    return gtk_string_list_get_string(self->items, position);
}

void kiln_choice_add_beside_label(KilnChoice *self, GtkWidget *widget)
{
    gtk_box_append(self->heading, widget);
}

static gboolean announce(void *data)
{
    KilnChoice *self = data;
    self->announcement = 0;
    g_signal_emit(self, chosen_signal, 0, gtk_drop_down_get_selected(self->list));
    return G_SOURCE_REMOVE;
}

/* Later, because a handler may refill the list that is still busy selecting. */
static void on_selected(KilnChoice *self)
{
    if (!self->filling && !self->announcement)
        self->announcement = g_idle_add_full(G_PRIORITY_HIGH, announce, self, NULL);
}

static void set_label(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                      G_GNUC_UNUSED GParamSpec *property)
{
    KilnChoice *self = KILN_CHOICE(object);
    gtk_label_set_label(self->label, g_value_get_string(value));
    kiln_widget_set_accessible_name(self->list, gtk_label_get_text(self->label));
}

static void dispose(GObject *object)
{
    KilnChoice *self = KILN_CHOICE(object);
    self->filling = true;
    g_clear_handle_id(&self->announcement, g_source_remove);
    G_OBJECT_CLASS(kiln_choice_parent_class)->dispose(object);
}

static void kiln_choice_class_init(KilnChoiceClass *class)
{
    G_OBJECT_CLASS(class)->set_property = set_label;
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_object_class_install_property(G_OBJECT_CLASS(class), 1,
                                    g_param_spec_string("label", NULL, NULL, "", G_PARAM_WRITABLE));
    chosen_signal = kiln_signal_new("chosen", class, G_TYPE_UINT);

    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/form/choice.ui");
    gtk_widget_class_bind_template_child(widget, KilnChoice, heading);
    gtk_widget_class_bind_template_child(widget, KilnChoice, label);
    gtk_widget_class_bind_template_child(widget, KilnChoice, list);
    gtk_widget_class_bind_template_child(widget, KilnChoice, items);
    gtk_widget_class_bind_template_callback(widget, on_selected);
}

static void kiln_choice_init(KilnChoice *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
