#include "tests/gui/widgets.h"

static bool is_called(GtkWidget *widget, const char *name)
{
    return g_str_equal(G_OBJECT_TYPE_NAME(widget), name) ||
           g_str_equal(gtk_widget_get_name(widget), name) ||
           g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), name) == 0;
}

void *widget_search(void *root, const char *name)
{
    void *found = is_called(root, name) ? root : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = widget_search(child, name);
    return found;
}

static void append_text(GString *text, GtkWidget *widget)
{
    if (!gtk_widget_get_visible(widget) || !gtk_widget_get_child_visible(widget))
        return;
    if (GTK_IS_LABEL(widget))
        g_string_append_printf(text, "%s%s", text->len ? " " : "",
                               gtk_label_get_text(GTK_LABEL(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        append_text(text, child);
}

char *widget_dup_text(void *root)
{
    GString *text = g_string_new(NULL);
    append_text(text, root);
    return g_string_free(text, FALSE);
}

void *widget_search_button(void *root, const char *label)
{
    if (GTK_IS_BUTTON(root)) {
        g_autofree char *text = widget_dup_text(root);
        return g_str_equal(text, label) ? root : NULL;
    }
    void *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = widget_search_button(child, label);
    return found;
}

static GtkColumnViewColumn *find_column(void *root, const char *title, guint *position)
{
    GListModel *columns = gtk_column_view_get_columns(widget_search(root, "GtkColumnView"));
    for (*position = 0; *position < g_list_model_get_n_items(columns); ++*position) {
        g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, *position);
        if (g_str_equal(gtk_column_view_column_get_title(column), title))
            return column;
    }
    return NULL;
}

GtkColumnViewColumn *table_column(void *root, const char *title)
{
    guint position = 0;
    return find_column(root, title, &position);
}

guint table_row_count(void *root)
{
    return g_list_model_get_n_items(
        G_LIST_MODEL(gtk_column_view_get_model(widget_search(root, "GtkColumnView"))));
}

static GtkWidget *nth_child(GtkWidget *parent, guint position)
{
    GtkWidget *child = parent ? gtk_widget_get_first_child(parent) : NULL;
    for (; child && position > 0; position--)
        child = gtk_widget_get_next_sibling(child);
    return child;
}

char *table_dup_cell(void *root, guint row, const char *title)
{
    guint column = 0;
    GtkWidget *rows = gtk_widget_get_last_child(widget_search(root, "GtkColumnView"));
    GtkWidget *cell =
        find_column(root, title, &column) ? nth_child(nth_child(rows, row), column) : NULL;
    return cell ? widget_dup_text(cell) : g_strdup("");
}

bool table_cell_is(void *root, guint row, const char *title, const char *text)
{
    g_autofree char *cell = table_dup_cell(root, row, title);
    return g_str_equal(cell, text);
}

void *toplevel_of_type(GType type)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *link = windows; link; link = link->next)
        if (G_TYPE_CHECK_INSTANCE_TYPE(link->data, type) && gtk_widget_get_visible(link->data))
            return link->data;
    return NULL;
}
