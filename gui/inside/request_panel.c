#include "gui/inside/request_panel.h"

#include "gui/look.h"
#include "gui/model/signal.h"
#include "gui/plots/plot_area.h"
#include "workbench/inside/words.h"
#include "workbench/plot/inside_charts.h"

struct _KilnRequestPanel {
    AdwBin parent;
    KilnPlotArea *area;
    GtkLabel *finding;
    GtkBox *controls;
    GtkDropDown *access_list;
    GtkStringList *access_names;
    GtkWidget *stepper;
    GtkSpinButton *request_entry;
    GtkLabel *request_count;
    KilnOutcome *profile; /* NULL while the list is being filled, too */
    char *tag;
    bool is_users_choice;
};

G_DEFINE_FINAL_TYPE(KilnRequestPanel, kiln_request_panel, ADW_TYPE_BIN)

static guint chosen_signal;

const kiln_access_cost *kiln_request_panel_get_access(KilnRequestPanel *self)
{
    const kiln_costs *costs = kiln_outcome_get_costs(self->profile);
    const guint chosen = gtk_drop_down_get_selected(self->access_list);
    return costs && chosen < costs->access_count ? &costs->accesses[chosen] : NULL;
}

static void draw(KilnRequestPanel *self)
{
    const kiln_access_cost *access = kiln_request_panel_get_access(self);
    const size_t request = (size_t)gtk_spin_button_get_value_as_int(self->request_entry) - 1;
    if (access)
        kiln_plot_area_show(self->area, kiln_chart_request(kiln_outcome_get_costs(self->profile),
                                                           access, request, self->tag));
    else if (self->profile)
        kiln_plot_area_say(self->area, "This kernel reads and writes no array.");
}

static const kiln_cost_finding *finding_about(const kiln_costs *costs,
                                              const kiln_access_cost *access)
{
    for (size_t i = 0; access && i < costs->finding_count; i++)
        if (costs->findings[i].line == access->line &&
            g_strcmp0(costs->findings[i].array, access->array) == 0)
            return &costs->findings[i];
    return NULL;
}

static void show_finding(KilnRequestPanel *self)
{
    const kiln_costs *costs = kiln_outcome_get_costs(self->profile);
    gtk_widget_set_visible(GTK_WIDGET(self->finding), costs && self->tag);
    if (!costs)
        return;
    const kiln_cost_finding *own = finding_about(costs, kiln_request_panel_get_access(self));
    g_autoptr(GString) text = g_string_new(costs->sampling.is_partial ? "A partial answer. " : "");
    if (own || costs->finding_count == 0)
        g_string_append(text, own ? own->text : KILN_NO_FINDINGS);
    else
        g_string_append_printf(text, "Not in this picture: %s", costs->findings[0].text);
    kiln_label_set_plain(self->finding, text->str);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->finding), gtk_label_get_text(self->finding));
}

static void show_access(KilnRequestPanel *self)
{
    const kiln_access_cost *access = kiln_request_panel_get_access(self);
    const size_t count = access ? access->example_count : 0;
    g_autofree char *total =
        g_strdup_printf("of %zu%s", count, access && access->examples_left_out ? "+" : "");
    gtk_spin_button_set_range(self->request_entry, 1, (double)MAX(count, 1));
    gtk_spin_button_set_value(self->request_entry,
                              access ? (double)kiln_access_worst_example(access) + 1 : 1);
    kiln_label_set_plain(self->request_count, total);
    gtk_widget_set_visible(self->stepper, count > 1);
    gtk_widget_set_sensitive(GTK_WIDGET(self->access_list), access != NULL);
    show_finding(self);
    draw(self);
    g_signal_emit(self, chosen_signal, 0);
}

static void on_access_chosen(KilnRequestPanel *self)
{
    if (!self->profile)
        return;
    self->is_users_choice = true;
    show_access(self);
}

/* The costliest that does the same to an array of the same name; or NULL. */
static const kiln_access_cost *find_like(const kiln_costs *costs, const kiln_access_cost *other)
{
    const kiln_access_cost *best = NULL;
    for (size_t i = 0; costs && other && i < costs->access_count; i++) {
        const kiln_access_cost *one = &costs->accesses[i];
        if (one->kind == other->kind && g_str_equal(one->array, other->array) &&
            (!best || one->cost_share > best->cost_share))
            best = one;
    }
    return best;
}

/* False for NULL. */
static bool choose(KilnRequestPanel *self, const kiln_access_cost *access)
{
    if (access)
        gtk_drop_down_set_selected(
            self->access_list, (guint)(access - kiln_outcome_get_costs(self->profile)->accesses));
    return access != NULL;
}

bool kiln_request_panel_choose_line(KilnRequestPanel *self, const char *file, size_t line,
                                    const char *array)
{
    const kiln_costs *costs = kiln_outcome_get_costs(self->profile);
    return costs && line > 0 &&
           choose(self,
                  kiln_finding_access(costs, &(kiln_cost_finding){file, line, .array = array}));
}

void kiln_request_panel_choose_like(KilnRequestPanel *self, const kiln_access_cost *other)
{
    choose(self, find_like(kiln_outcome_get_costs(self->profile), other));
}

/* So that an edit shows its effect on the access that the user is watching. */
static guint find_first(KilnRequestPanel *self, KilnOutcome *profile)
{
    const kiln_access_cost *old = kiln_request_panel_get_access(self);
    self->is_users_choice &= old &&
                             g_str_equal(kiln_outcome_get_result(profile)->kernel,
                                         kiln_outcome_get_result(self->profile)->kernel) &&
                             g_strcmp0(kiln_outcome_get_result(profile)->variant,
                                       kiln_outcome_get_result(self->profile)->variant) == 0;
    const kiln_costs *costs = kiln_outcome_get_costs(profile);
    const kiln_access_cost *same = self->is_users_choice ? find_like(costs, old) : NULL;
    const kiln_access_cost *first = same ? same : kiln_costs_main_access(costs);
    return first ? (guint)(first - costs->accesses) : GTK_INVALID_LIST_POSITION;
}

static void list_accesses(KilnRequestPanel *self, const kiln_costs *costs)
{
    gtk_string_list_splice(self->access_names, 0,
                           g_list_model_get_n_items(G_LIST_MODEL(self->access_names)), NULL);
    for (size_t i = 0; costs && i < costs->access_count; i++) {
        const kiln_access_cost *access = &costs->accesses[i];
        g_autofree char *cost = kiln_access_describe_cost(access);
        g_autofree char *name = g_strdup_printf(
            "%s %s %s: %s", kiln_format_line(costs, access->file, access->line).text,
            kiln_move_verb(access->kind), access->array, cost);
        gtk_string_list_take(self->access_names, g_utf8_make_valid(name, -1));
    }
}

static void replace_profile(KilnRequestPanel *self, KilnOutcome *profile)
{
    const guint first = profile ? find_first(self, profile) : GTK_INVALID_LIST_POSITION;
    g_clear_object(&self->profile);
    list_accesses(self, kiln_outcome_get_costs(profile));
    gtk_drop_down_set_selected(self->access_list, first);
    g_set_object(&self->profile, profile);
    show_access(self);
}

void kiln_request_panel_show(KilnRequestPanel *self, KilnOutcome *profile)
{
    if (profile != self->profile)
        replace_profile(self, profile);
}

void kiln_request_panel_say(KilnRequestPanel *self, const char *message)
{
    replace_profile(self, NULL);
    kiln_plot_area_say(self->area, message);
}

void kiln_request_panel_set_tag(KilnRequestPanel *self, const char *tag)
{
    if (g_strcmp0(tag, self->tag) == 0)
        return;
    g_free(self->tag);
    self->tag = g_strdup(tag);
    show_finding(self);
    draw(self);
}

void kiln_request_panel_add_control(KilnRequestPanel *self, GtkWidget *control)
{
    gtk_box_append(self->controls, control);
}

static void on_save(KilnRequestPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self->area), "plot.save", NULL);
}

static gboolean step(GtkWidget *widget, GVariant *by, G_GNUC_UNUSED void *data)
{
    gtk_spin_button_spin(KILN_REQUEST_PANEL(widget)->request_entry, GTK_SPIN_USER_DEFINED,
                         g_variant_get_int32(by));
    return TRUE;
}

static void dispose(GObject *object)
{
    KilnRequestPanel *self = KILN_REQUEST_PANEL(object);
    g_clear_object(&self->profile);
    g_clear_pointer(&self->tag, g_free);
    G_OBJECT_CLASS(kiln_request_panel_parent_class)->dispose(object);
}

static void kiln_request_panel_class_init(KilnRequestPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    chosen_signal = kiln_signal_new("chosen", class, G_TYPE_NONE);
    g_type_ensure(KILN_TYPE_PLOT_AREA);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding(widget, GDK_KEY_Left, 0, step, "i", -1);
    gtk_widget_class_add_binding(widget, GDK_KEY_Right, 0, step, "i", 1);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/inside/request_panel.ui");
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, area);
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, finding);
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, controls);
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, access_list);
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, access_names);
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, stepper);
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, request_entry);
    gtk_widget_class_bind_template_child(widget, KilnRequestPanel, request_count);
    gtk_widget_class_bind_template_callback(widget, on_access_chosen);
    gtk_widget_class_bind_template_callback(widget, draw);
    gtk_widget_class_bind_template_callback(widget, on_save);
}

static void kiln_request_panel_init(KilnRequestPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
