#include "gui/room.h"

#include "gui/look.h"
#include "gui/model/signal.h"

#define OLD_POSITION_KEY "position-before-making-room"
#define HIDDEN_KEY "hidden-panes"
#define TOGGLE_KEY "whole-window-toggle"

enum {
    AMPLE_HEIGHT = 330,
    LEAST_HEIGHT_ABOVE = 200,
};

static GtkPaned *divider_of(GtkWidget *widget)
{
    return GTK_PANED(gtk_widget_get_ancestor(widget, GTK_TYPE_PANED));
}

void kiln_room_make(void *page)
{
    GtkPaned *divider = divider_of(page);
    if (!divider || g_object_get_data(G_OBJECT(divider), OLD_POSITION_KEY))
        return;
    const int position = gtk_paned_get_position(divider);
    const int height = gtk_widget_get_height(gtk_widget_get_parent(page));
    const int wanted = MAX(position + height - AMPLE_HEIGHT, LEAST_HEIGHT_ABOVE);
    g_object_set_data(G_OBJECT(divider), OLD_POSITION_KEY, GINT_TO_POINTER(position));
    gtk_paned_set_position(divider, MIN(position, wanted));
}

void kiln_room_give_back(void *widget)
{
    GtkPaned *divider = divider_of(widget);
    const int old = GPOINTER_TO_INT(g_object_steal_data(G_OBJECT(divider), OLD_POSITION_KEY));
    if (old > gtk_paned_get_position(divider))
        gtk_paned_set_position(divider, old);
}

static GPtrArray *hide_other_panes(GtkWidget *page)
{
    GPtrArray *hidden = g_ptr_array_new_with_free_func(g_object_unref);
    for (GtkWidget *own = page; own; own = gtk_widget_get_parent(own)) {
        if (!GTK_IS_PANED(gtk_widget_get_parent(own)))
            continue;
        GtkPaned *paned = GTK_PANED(gtk_widget_get_parent(own));
        GtkWidget *start = gtk_paned_get_start_child(paned);
        GtkWidget *other = own == start ? gtk_paned_get_end_child(paned) : start;
        if (other && gtk_widget_get_visible(other)) {
            g_ptr_array_add(hidden, g_object_ref(other));
            gtk_widget_set_visible(other, FALSE);
        }
    }
    return hidden;
}

static void on_toggled(GtkWidget *page, GtkToggleButton *toggle)
{
    const bool is_large = gtk_toggle_button_get_active(toggle);
    g_autoptr(GPtrArray) hidden = g_object_steal_data(G_OBJECT(page), HIDDEN_KEY);
    for (guint i = 0; hidden && i < hidden->len; i++)
        gtk_widget_set_visible(hidden->pdata[i], TRUE);
    kiln_widget_set_style(page, "enlarged", is_large);
    if (!is_large)
        return;
    gtk_root_set_focus(gtk_widget_get_root(page), NULL);
    gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
    g_object_set_data_full(G_OBJECT(page), HIDDEN_KEY, hide_other_panes(page),
                           (GDestroyNotify)g_ptr_array_unref);
}

static gboolean release(G_GNUC_UNUSED GtkWidget *page, G_GNUC_UNUSED GVariant *arguments,
                        void *toggle)
{
    const gboolean was_large = gtk_toggle_button_get_active(toggle);
    gtk_toggle_button_set_active(toggle, FALSE);
    return was_large;
}

/* A window that closes unmaps its pages too, and needs no panes back. */
static void on_unmapped(GtkToggleButton *toggle, GtkWidget *page)
{
    if (!gtk_widget_get_child_visible(page))
        gtk_toggle_button_set_active(toggle, FALSE);
}

void kiln_room_release_all(void *widget)
{
    for (GtkWidget *page = widget; page; page = gtk_widget_get_parent(page))
        if (g_object_get_data(G_OBJECT(page), TOGGLE_KEY))
            gtk_toggle_button_set_active(g_object_get_data(G_OBJECT(page), TOGGLE_KEY), FALSE);
}

void kiln_room_offer_all(void *page, GtkToggleButton *toggle)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(release, toggle, NULL)));
    gtk_widget_add_controller(page, keys);
    g_object_set_data(page, TOGGLE_KEY, toggle);
    kiln_listen(toggle, "toggled", on_toggled, page);
    kiln_listen(page, "unmap", on_unmapped, toggle);
}
