#include "gui/results/output_table.h"

#include "base/text.h"
#include "gui/results/output_row.h"
#include "model/result.h"

/* Making a row's widgets is slow, so a page arrives in parts, with frames drawn between them. */
static const guint rows_at_once = 20;

struct _KilnOutputTable {
    AdwBin parent;
    GtkColumnView *view;
    GtkSliceListModel *shown;
    GListStore *rows;
    GArray *column_ids; /* of int, in the order shown */
    char *traceable;    /* the array's name, unless it is only an input */
    size_t components;  /* rows for each of its elements; 0 where a row is a whole struct */
    guint revealer;
};

G_DEFINE_FINAL_TYPE(KilnOutputTable, kiln_output_table, ADW_TYPE_BIN)

void kiln_output_table_clear(KilnOutputTable *self)
{
    g_list_store_remove_all(self->rows);
    kiln_column_remove_all(self->view);
    g_array_set_size(self->column_ids, 0);
}

static void add_column(KilnOutputTable *self, const char *title, int id)
{
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    const KilnCellKind kind = id == KILN_OUTPUT_CHECK   ? KILN_CELLS_STATUS
                              : id == KILN_OUTPUT_PIXEL ? KILN_CELLS_TEXT
                                                        : KILN_CELLS_NUMBER;
    GtkColumnViewColumn *column =
        kiln_column_append(self->view, valid, kind, kiln_output_row_read, id);
    gtk_column_view_column_set_expand(column, TRUE);
    g_array_append_val(self->column_ids, id);
}

/* The length of an input whose values need not belong to the output's rows; else 0. */
static size_t other_length(const kiln_result *result, const kiln_output *output, const char *name)
{
    const kiln_argument *input = kiln_result_argument(result, name);
    const size_t length = input ? input->count * MAX(input->components, 1) : 0;
    const bool belongs = !input || g_str_equal(name, output->name) ||
                         length == kiln_output_length(result, output) ||
                         (length == output->count && input->components == 1);
    return belongs ? 0 : length;
}

static void add_inputs(KilnOutputTable *self, const kiln_result *result, const kiln_output *output,
                       const kiln_table *table, bool of_same_length)
{
    for (size_t k = 0; k < table->input_count; k++) {
        const char *name = table->inputs[k];
        const size_t length = other_length(result, output, name);
        const char *role = g_str_equal(name, output->name) ? "before" : "input";
        g_autofree char *title = g_strdup_printf("%s (%s%s%s)", name, role, length ? " of " : "",
                                                 length ? kiln_format_count(length).text : "");
        if (of_same_length == !length)
            add_column(self, title, KILN_OUTPUT_INPUTS + (int)k);
    }
}

static void add_fields(KilnOutputTable *self, const kiln_output *whole, const kiln_table *table)
{
    add_column(self, "Index", KILN_OUTPUT_INDEX);
    for (size_t k = 0; k < table->input_count; k++)
        add_column(self, table->inputs[k], KILN_OUTPUT_INPUTS + (int)k);
    if (whole->checked)
        add_column(self, "Check", KILN_OUTPUT_CHECK);
}

static const kiln_parameter_facts *image_of(const kiln_result *result, const kiln_output *output)
{
    const kiln_parameter_facts *facts = kiln_result_parameter(result, output->name);
    return facts && facts->pixel ? facts : NULL;
}

/* Inputs of another length come last, since their values need not belong to the row. */
static void add_columns(KilnOutputTable *self, const kiln_result *result, const kiln_output *output,
                        const kiln_table *table)
{
    const bool is_output = kiln_result_output(result, output->name) != NULL;
    add_column(self, "Index", KILN_OUTPUT_INDEX);
    if (image_of(result, output))
        add_column(self, "Pixel", KILN_OUTPUT_PIXEL);
    if (is_output)
        add_inputs(self, result, output, table, true);
    g_autofree char *title = g_strconcat(output->name, is_output ? " (output)" : " (input)", NULL);
    add_column(self, title, KILN_OUTPUT_VALUE);
    if (output->checked) {
        add_column(self, "Expected", KILN_OUTPUT_EXPECTED);
        add_column(self, "Check", KILN_OUTPUT_CHECK);
    }
    if (is_output)
        add_inputs(self, result, output, table, false);
}

/* The column is no part of a copy. */
static void offer_traces(KilnOutputTable *self, const kiln_result *result, const char *array)
{
    g_free(self->traceable);
    self->traceable = kiln_result_output(result, array) ? g_strdup(array) : NULL;
    self->components =
        kiln_result_has_fields(result, array) ? 0 : kiln_result_components(result, array);
    gtk_column_view_set_single_click_activate(self->view, self->traceable != NULL);
    if (self->traceable)
        kiln_column_append(self->view, "Why", KILN_CELLS_LINK, kiln_output_row_read,
                           KILN_OUTPUT_TRACE);
}

static void on_activated(KilnOutputTable *self, guint position)
{
    g_autoptr(KilnOutputRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), position);
    if (!row || !self->traceable)
        return;
    g_autofree char *words = self->components
                                 ? kiln_output_row_describe(row, self->traceable, self->components)
                                 : g_strdup("");
    gtk_widget_activate_action(GTK_WIDGET(self), "win.trace-element", "(stss)", self->traceable,
                               (guint64)kiln_output_row_get_index(row),
                               kiln_output_row_read(row, KILN_OUTPUT_VALUE).label.text, words);
}

static gboolean reveal_more(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                            G_GNUC_UNUSED void *data)
{
    KilnOutputTable *self = KILN_OUTPUT_TABLE(widget);
    const guint size = gtk_slice_list_model_get_size(self->shown) + rows_at_once;
    gtk_slice_list_model_set_size(self->shown, size);
    if (size < g_list_model_get_n_items(G_LIST_MODEL(self->rows)))
        return G_SOURCE_CONTINUE;
    self->revealer = 0;
    return G_SOURCE_REMOVE;
}

void kiln_output_table_show(KilnOutputTable *self, const kiln_result *result,
                            const kiln_output *output, const kiln_table *table)
{
    const bool is_undecided = result->status == KILN_INCONCLUSIVE;
    kiln_output_table_clear(self);
    if (kiln_result_has_fields(result, output->name))
        add_fields(self, output, table);
    else
        add_columns(self, result, output, table);
    offer_traces(self, result, output->name);
    gtk_slice_list_model_set_size(self->shown, 0);
    for (size_t i = 0; i < table->row_count; i++) {
        g_autoptr(KilnOutputRow) row =
            kiln_output_row_new(table, i, is_undecided, image_of(result, output));
        g_list_store_append(self->rows, row);
    }
    if (!self->revealer)
        self->revealer = gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal_more, NULL, NULL);
}

char *kiln_output_table_dup_text(KilnOutputTable *self)
{
    GString *text = g_string_new(NULL);
    const guint width = self->column_ids->len;
    for (guint k = 0; k < width; k++) {
        g_autoptr(GtkColumnViewColumn) column =
            g_list_model_get_item(gtk_column_view_get_columns(self->view), k);
        g_string_append_printf(text, "%s%c", gtk_column_view_column_get_title(column),
                               k + 1 < width ? '\t' : '\n');
    }
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->rows)); i++) {
        g_autoptr(KilnOutputRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), i);
        for (guint k = 0; k < width; k++)
            g_string_append_printf(
                text, "%s%c",
                kiln_output_row_read(row, g_array_index(self->column_ids, int, k)).label.text,
                k + 1 < width ? '\t' : '\n');
    }
    g_string_replace(text, ",", "", 0); /* an index's commas would mislead a spreadsheet */
    return g_string_free(text, FALSE);
}

static void finalize(GObject *object)
{
    KilnOutputTable *self = KILN_OUTPUT_TABLE(object);
    g_object_unref(self->rows);
    g_array_unref(self->column_ids);
    g_free(self->traceable);
    G_OBJECT_CLASS(kiln_output_table_parent_class)->finalize(object);
}

static void kiln_output_table_class_init(KilnOutputTableClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/output_table.ui");
    gtk_widget_class_bind_template_child(widget, KilnOutputTable, view);
    gtk_widget_class_bind_template_child(widget, KilnOutputTable, shown);
    gtk_widget_class_bind_template_callback(widget, on_activated);
}

static void kiln_output_table_init(KilnOutputTable *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_list_store_new(KILN_TYPE_OUTPUT_ROW);
    self->column_ids = g_array_new(FALSE, FALSE, sizeof(int));
    gtk_slice_list_model_set_model(self->shown, G_LIST_MODEL(self->rows));
}
