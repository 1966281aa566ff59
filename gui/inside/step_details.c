#include "gui/inside/step_details.h"

#include "gui/inside/rows.h"
#include "gui/look.h"
#include "gui/model/signal.h"
#include "workbench/bundle/snapshot.h"
#include "workbench/inside/words.h"

/* They are remade at each step. */
static const size_t most_rows = 12;

struct _KilnStepDetails {
    AdwBin parent;
    GtkBox *parts;
    GtkLabel *place;
    GtkLabel *code;
    GtkListBox *accesses;
    GtkLabel *variables;
    GtkWidget *writers_part;
    GtkLabel *writers_heading;
    GtkListBox *writers;
    const kiln_trace_step *step;
    const kiln_trace *written;
};

G_DEFINE_FINAL_TYPE(KilnStepDetails, kiln_step_details, ADW_TYPE_BIN)

static guint access_chosen_signal, writer_chosen_signal;

static void show_line(KilnStepDetails *self, const kiln_result *result, const char *file)
{
    const kiln_trace_step *step = self->step;
    g_autofree char *code = kiln_result_source_line(result, step->file, step->line);
    g_autoptr(GString) place = g_string_new(NULL);
    g_string_printf(place, "Line %zu", step->line);
    if (!g_str_equal(step->file, file))
        g_string_append_printf(place, " of %s", kiln_base_name(step->file));
    if (step->skipped)
        g_string_append_printf(place, ", after %s steps that are left out",
                               kiln_format_count(step->skipped).text);
    kiln_label_set_plain(self->place, place->str);
    kiln_label_set_plain(self->code, code ? g_strstrip(code) : "");
}

static void show_accesses(KilnStepDetails *self, const kiln_trace *trace)
{
    const kiln_trace_step *step = self->step;
    kiln_rows_clear(self->accesses);
    for (size_t i = 0; i < MIN(step->access_count, most_rows); i++) {
        const kiln_traced_access *access = &step->accesses[i];
        g_autofree char *text = kiln_traced_access_describe(trace, access);
        const bool has_writer = access->kind != KILN_MOVE_WRITE && access->writer.who.kernel;
        kiln_rows_add(self->accesses, text, NULL, has_writer ? "Trace That Write" : NULL);
    }
    if (step->access_count > most_rows) {
        g_autofree char *rest = g_strdup_printf("and %zu more", step->access_count - most_rows);
        kiln_rows_add(self->accesses, rest, NULL, NULL);
    }
}

static bool has_changed(const kiln_trace_step *step, const char *name)
{
    for (size_t i = 0; i < step->change_count; i++)
        if (g_str_equal(step->changes[i].name, name))
            return kiln_variable_is_news(&step->changes[i]);
    return false;
}

static void append_variable(GString *markup, const kiln_variable *variable, bool is_new)
{
    g_autofree char *pair = g_strconcat(variable->name, "\u00a0=\u00a0", variable->value, NULL);
    g_autofree char *valid = g_utf8_make_valid(pair, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(markup, markup->len ? "   " : "");
    g_string_append_printf(
        markup, is_new ? "<span weight='bold' bgcolor='#3584e4' bgalpha='25%%'>%s</span>" : "%s",
        escaped);
}

/* A pointer to the array of its own name says nothing. */
static void show_variables(KilnStepDetails *self, const kiln_trace *trace, size_t step)
{
    g_autoptr(GArray) variables = kiln_trace_variables(trace, step);
    g_autoptr(GString) markup = g_string_new(NULL);
    for (guint i = 0; i < variables->len; i++) {
        const kiln_variable *variable = &g_array_index(variables, kiln_variable, i);
        if (!g_str_equal(variable->name, variable->value))
            append_variable(markup, variable, has_changed(self->step, variable->name));
    }
    gtk_label_set_markup(self->variables, markup->len ? markup->str : "None");
    g_autofree char *changes = kiln_trace_describe_changes(self->step);
    g_autofree char *spoken = g_strconcat("Just changed: ", *changes ? changes : "none", NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->variables),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, spoken, -1);
}

void kiln_step_details_show(KilnStepDetails *self, const kiln_result *result, size_t step,
                            const char *file)
{
    const kiln_trace *trace = kiln_result_trace(result);
    self->step = &trace->steps[step];
    show_line(self, result, file);
    show_accesses(self, trace);
    show_variables(self, trace, step);
}

void kiln_step_details_show_writers(KilnStepDetails *self, const kiln_trace *trace)
{
    self->written = trace;
    gtk_widget_set_visible(self->writers_part, trace->writer_count > 0);
    kiln_rows_clear(self->writers);
    if (trace->writer_count == 0)
        return;
    g_autofree char *heading =
        trace->writes > trace->writer_count
            ? g_strdup_printf("The last %zu of %s writes to %s", trace->writer_count,
                              kiln_format_count(trace->writes).text, trace->element)
            : g_strdup_printf("Who wrote %s", trace->element);
    kiln_label_set_plain(self->writers_heading, heading);
    for (size_t i = 0; i < trace->writer_count; i++) {
        g_autofree char *text = kiln_writer_describe(trace, &trace->writers[i]);
        kiln_rows_add(self->writers, text, NULL, "Trace That Write");
    }
}

void kiln_step_details_set_wide(KilnStepDetails *self, bool is_wide)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->parts),
                                   is_wide ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
    gtk_box_set_homogeneous(self->parts, is_wide);
}

static void on_access_activated(KilnStepDetails *self, GtkListBoxRow *row)
{
    g_signal_emit(self, access_chosen_signal, 0,
                  &self->step->accesses[gtk_list_box_row_get_index(row)]);
}

static void on_writer_activated(KilnStepDetails *self, GtkListBoxRow *row)
{
    g_signal_emit(self, writer_chosen_signal, 0,
                  &self->written->writers[gtk_list_box_row_get_index(row)]);
}

static void kiln_step_details_class_init(KilnStepDetailsClass *class)
{
    access_chosen_signal = kiln_signal_new("access-chosen", class, G_TYPE_POINTER);
    writer_chosen_signal = kiln_signal_new("writer-chosen", class, G_TYPE_POINTER);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/inside/step_details.ui");
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, parts);
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, place);
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, code);
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, accesses);
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, variables);
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, writers_part);
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, writers_heading);
    gtk_widget_class_bind_template_child(widget, KilnStepDetails, writers);
    gtk_widget_class_bind_template_callback(widget, on_access_activated);
    gtk_widget_class_bind_template_callback(widget, on_writer_activated);
}

static void kiln_step_details_init(KilnStepDetails *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
