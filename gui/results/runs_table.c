#include "gui/results/runs_table.h"

#include "gui/model/signal.h"
#include "gui/results/column.h"
#include "workbench/runs.h"

#include <math.h>

struct _KilnRunsTable {
    AdwBin parent;
    GtkWidget *empty_hint;
    GtkColumnView *view;
    GtkSingleSelection *selection;
    GtkSortListModel *sorted;
    bool is_quiet; /* the selection is moving, but not by the user */
};

G_DEFINE_FINAL_TYPE(KilnRunsTable, kiln_runs_table, ADW_TYPE_BIN)

static guint picked_signal;

static KilnCell read_number(void *outcome, G_GNUC_UNUSED int id)
{
    return (KilnCell){.label = kiln_format_count(kiln_outcome_get_number(outcome))};
}

static KilnCell read_cell(void *outcome, int column)
{
    const kiln_result *result = kiln_outcome_get_result(outcome);
    return (KilnCell){kiln_column_text((kiln_column)column, result),
                      kiln_status_look(result->status)};
}

static int compare_numbers(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return (int)kiln_outcome_get_number((KilnOutcome *)a) -
           (int)kiln_outcome_get_number((KilnOutcome *)b);
}

/* What is unknown counts as slowest, so that a failed run never leads. */
static double rank(kiln_column column, const kiln_result *result)
{
    const double number = kiln_column_number(column, result);
    const bool is_speed = column == KILN_COLUMN_BANDWIDTH || column == KILN_COLUMN_SPEEDUP;
    return !isnan(number) ? number : is_speed ? -HUGE_VAL : HUGE_VAL;
}

static int compare_cells(const void *a, const void *b, void *data)
{
    const kiln_column column = (kiln_column)GPOINTER_TO_INT(data);
    const kiln_result *first = kiln_outcome_get_result((KilnOutcome *)a);
    const kiln_result *second = kiln_outcome_get_result((KilnOutcome *)b);
    if (!kiln_column_is_numeric(column))
        return g_ascii_strcasecmp(kiln_column_text(column, first).text,
                                  kiln_column_text(column, second).text);
    return (rank(column, first) > rank(column, second)) -
           (rank(column, first) < rank(column, second));
}

static void sort_with(GtkColumnViewColumn *column, GCompareDataFunc compare, int id)
{
    g_autoptr(GtkSorter) sorter =
        GTK_SORTER(gtk_custom_sorter_new(compare, GINT_TO_POINTER(id), NULL));
    gtk_column_view_column_set_sorter(column, sorter);
}

static KilnCellKind kind_of(kiln_column column)
{
    if (column == KILN_COLUMN_STATUS)
        return KILN_CELLS_STATUS;
    if (column == KILN_COLUMN_DEVICE || column == KILN_COLUMN_KERNEL)
        return KILN_CELLS_LONG_TEXT;
    return kiln_column_is_numeric(column) ? KILN_CELLS_NUMBER : KILN_CELLS_TEXT;
}

static void add_columns(KilnRunsTable *self)
{
    sort_with(kiln_column_append(self->view, "#", KILN_CELLS_NUMBER, read_number, 0),
              compare_numbers, 0);
    for (int id = 0; id < (int)KILN_COLUMN_COUNT; id++) {
        const kiln_column column = (kiln_column)id;
        GtkColumnViewColumn *added = kiln_column_append(self->view, kiln_column_title(column),
                                                        kind_of(column), read_cell, id);
        gtk_column_view_column_set_expand(added, column == KILN_COLUMN_DEVICE);
        sort_with(added, compare_cells, id);
    }
}

static void on_selected(KilnRunsTable *self)
{
    KilnOutcome *outcome = gtk_single_selection_get_selected_item(self->selection);
    if (outcome && !self->is_quiet)
        g_signal_emit(self, picked_signal, 0, outcome);
}

void kiln_runs_table_attach(KilnRunsTable *self, GListModel *history)
{
    gtk_sort_list_model_set_model(self->sorted, history);
}

void kiln_runs_table_select(KilnRunsTable *self, KilnOutcome *outcome)
{
    GListModel *rows = G_LIST_MODEL(self->sorted);
    guint position = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; i < g_list_model_get_n_items(rows); i++) {
        g_autoptr(KilnOutcome) row = g_list_model_get_item(rows, i);
        position = row == outcome ? i : position;
    }
    self->is_quiet = true;
    gtk_single_selection_set_selected(self->selection, position);
    self->is_quiet = false;
    gtk_widget_set_visible(self->empty_hint, g_list_model_get_n_items(rows) == 0);
    /* GTK 4.8 has no gtk_column_view_scroll_to(), but its inner list has this action. */
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->view)),
                                   "list.scroll-to-item", "u", position);
}

char *kiln_runs_table_dup_text(KilnRunsTable *self)
{
    GListModel *rows = G_LIST_MODEL(self->sorted);
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (guint i = 0; i < g_list_model_get_n_items(rows); i++) {
        g_autoptr(KilnOutcome) row = g_list_model_get_item(rows, i);
        g_ptr_array_add(results, (void *)kiln_outcome_get_result(row));
    }
    return kiln_results_to_csv(results, '\t');
}

/* Removing a sorted column moves the selection, and by then the rest of the window is gone. */
static void dispose(GObject *object)
{
    KILN_RUNS_TABLE(object)->is_quiet = true;
    G_OBJECT_CLASS(kiln_runs_table_parent_class)->dispose(object);
}

static void kiln_runs_table_class_init(KilnRunsTableClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    picked_signal = kiln_signal_new("picked", class, KILN_TYPE_OUTCOME);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/runs_table.ui");
    gtk_widget_class_bind_template_child(widget, KilnRunsTable, empty_hint);
    gtk_widget_class_bind_template_child(widget, KilnRunsTable, view);
    gtk_widget_class_bind_template_child(widget, KilnRunsTable, selection);
    gtk_widget_class_bind_template_child(widget, KilnRunsTable, sorted);
    gtk_widget_class_bind_template_callback(widget, on_selected);
}

static void kiln_runs_table_init(KilnRunsTable *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_columns(self);
    gtk_sort_list_model_set_sorter(self->sorted, gtk_column_view_get_sorter(self->view));
}
