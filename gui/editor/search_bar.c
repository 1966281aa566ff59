#include "gui/editor/search_bar.h"

#include "gui/model/signal.h"

struct _KilnSearchBar {
    AdwBin parent;
    GtkSearchBar *bar;
    GtkEditable *entry;
    GtkLabel *tally;
    GtkTextView *view;
    GtkSourceSearchContext *search;
};

G_DEFINE_FINAL_TYPE(KilnSearchBar, kiln_search_bar, ADW_TYPE_BIN)

typedef enum {
    SEEK_HERE,
    SEEK_NEXT,
    SEEK_PREVIOUS,
} Seek;

static void seek(KilnSearchBar *self, Seek direction)
{
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(self->search),
                                               gtk_editable_get_text(self->entry));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    GtkTextIter from, to, start, end;
    gtk_text_buffer_get_selection_bounds(buffer, &from, &to);
    const bool found =
        direction == SEEK_PREVIOUS
            ? gtk_source_search_context_backward(self->search, &from, &start, &end, NULL)
            : gtk_source_search_context_forward(self->search, direction == SEEK_NEXT ? &to : &from,
                                                &start, &end, NULL);
    if (!found)
        return;
    gtk_text_buffer_select_range(buffer, &start, &end);
    gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(buffer), 0.2, FALSE, 0, 0);
}

static void on_search_changed(KilnSearchBar *self)
{
    seek(self, SEEK_HERE);
}

static void on_next(KilnSearchBar *self)
{
    seek(self, SEEK_NEXT);
}

static void on_previous(KilnSearchBar *self)
{
    seek(self, SEEK_PREVIOUS);
}

static void on_toggled(KilnSearchBar *self)
{
    if (!gtk_search_bar_get_search_mode(self->bar))
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void show_tally(KilnSearchBar *self)
{
    const int count = gtk_source_search_context_get_occurrences_count(self->search);
    g_autofree char *text = g_strdup_printf("%d found", count);
    gtk_label_set_text(self->tally, count >= 0 && *gtk_editable_get_text(self->entry) ? text : "");
}

void kiln_search_bar_attach(KilnSearchBar *self, GtkSourceView *view)
{
    self->view = GTK_TEXT_VIEW(view);
    self->search = gtk_source_search_context_new(
        GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(self->view)), NULL);
    gtk_source_search_settings_set_wrap_around(gtk_source_search_context_get_settings(self->search),
                                               TRUE);
    kiln_listen(self->search, "notify::occurrences-count", show_tally, self);
}

void kiln_search_bar_open(KilnSearchBar *self)
{
    gtk_search_bar_set_search_mode(self->bar, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
    gtk_editable_select_region(self->entry, 0, -1);
}

static void dispose(GObject *object)
{
    g_clear_object(&KILN_SEARCH_BAR(object)->search);
    G_OBJECT_CLASS(kiln_search_bar_parent_class)->dispose(object);
}

static void kiln_search_bar_class_init(KilnSearchBarClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/editor/search_bar.ui");
    gtk_widget_class_bind_template_child(widget, KilnSearchBar, bar);
    gtk_widget_class_bind_template_child(widget, KilnSearchBar, entry);
    gtk_widget_class_bind_template_child(widget, KilnSearchBar, tally);
    gtk_widget_class_bind_template_callback(widget, on_search_changed);
    gtk_widget_class_bind_template_callback(widget, on_next);
    gtk_widget_class_bind_template_callback(widget, on_previous);
    gtk_widget_class_bind_template_callback(widget, on_toggled);
}

static void kiln_search_bar_init(KilnSearchBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_search_bar_connect_entry(self->bar, self->entry);
}
