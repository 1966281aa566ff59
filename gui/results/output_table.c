#include "gui/results/output_table.h"

#include "gui/results/output_row.h"

/* Making a row's widgets is slow, so a page arrives in parts, with frames drawn between them. */
static const guint rows_at_once = 20;

struct _KilnOutputTable {
    AdwBin parent;
    GtkColumnView *view;
    GtkSliceListModel *shown;
    GListStore *rows;
    GArray *column_ids; /* of int, in the order shown */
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
    const bool is_check = id == KILN_OUTPUT_CHECK;
    GtkColumnViewColumn *column =
        kiln_column_append(self->view, valid, is_check ? KILN_CELLS_STATUS : KILN_CELLS_NUMBER,
                           kiln_output_row_read, id);
    gtk_column_view_column_set_expand(column, TRUE);
    g_array_append_val(self->column_ids, id);
}

static void add_columns(KilnOutputTable *self, const kiln_output *output, const kiln_table *table)
{
    add_column(self, "Index", KILN_OUTPUT_INDEX);
    for (size_t k = 0; k < table->input_count; k++) {
        const bool in_place = g_str_equal(table->inputs[k], output->name);
        g_autofree char *title =
            g_strconcat(table->inputs[k], in_place ? " (before)" : " (input)", NULL);
        add_column(self, title, KILN_OUTPUT_INPUTS + (int)k);
    }
    g_autofree char *title = g_strconcat(output->name, " (output)", NULL);
    add_column(self, title, KILN_OUTPUT_VALUE);
    if (output->checked) {
        add_column(self, "Expected", KILN_OUTPUT_EXPECTED);
        add_column(self, "Check", KILN_OUTPUT_CHECK);
    }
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

void kiln_output_table_show(KilnOutputTable *self, const kiln_output *output,
                            const kiln_table *table, bool is_undecided)
{
    kiln_output_table_clear(self);
    add_columns(self, output, table);
    gtk_slice_list_model_set_size(self->shown, 0);
    for (size_t i = 0; i < table->row_count; i++) {
        g_autoptr(KilnOutputRow) row = kiln_output_row_new(table, i, is_undecided);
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
    G_OBJECT_CLASS(kiln_output_table_parent_class)->finalize(object);
}

static void kiln_output_table_class_init(KilnOutputTableClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/output_table.ui");
    gtk_widget_class_bind_template_child(widget, KilnOutputTable, view);
    gtk_widget_class_bind_template_child(widget, KilnOutputTable, shown);
}

static void kiln_output_table_init(KilnOutputTable *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_list_store_new(KILN_TYPE_OUTPUT_ROW);
    self->column_ids = g_array_new(FALSE, FALSE, sizeof(int));
    gtk_slice_list_model_set_model(self->shown, G_LIST_MODEL(self->rows));
}
