#include "tests/gui/driver.h"

/* Whether one of "<Ctrl>q <Ctrl>w", or of the range "<Alt>1...7", is this key. */
static bool names_key(const char *listed, guint key, GdkModifierType modifiers)
{
    g_auto(GStrv) choices = g_strsplit(listed, " ", -1);
    for (char **choice = choices; *choice; choice++) {
        g_auto(GStrv) ends = g_strsplit(*choice, "...", 2);
        guint first = 0;
        GdkModifierType held = 0;
        g_assert_true(gtk_accelerator_parse(ends[0], &first, &held));
        const guint last = ends[1] ? gdk_keyval_from_name(ends[1]) : first;
        if (held == modifiers && key >= first && key <= last)
            return true;
    }
    return false;
}

static bool lists_key(GtkWidget *widget, guint key, GdkModifierType modifiers)
{
    if (GTK_IS_SHORTCUT_LABEL(widget)) {
        const char *listed = gtk_shortcut_label_get_accelerator(GTK_SHORTCUT_LABEL(widget));
        return listed && names_key(listed, key, modifiers);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (lists_key(child, key, modifiers))
            return true;
    return false;
}

static void every_action_with_keys_is_listed(void)
{
    act("win.show-help-overlay", NULL);
    wait_until(toplevel_of_type(GTK_TYPE_SHORTCUTS_WINDOW));
    GtkWidget *shortcuts = toplevel_of_type(GTK_TYPE_SHORTCUTS_WINDOW);
    GtkApplication *application = gtk_window_get_application(the_window());
    g_auto(GStrv) actions = gtk_application_list_action_descriptions(application);
    g_assert_nonnull(actions[0]);
    for (char **action = actions; *action; action++) {
        g_auto(GStrv) keys = gtk_application_get_accels_for_action(application, *action);
        guint key = 0;
        GdkModifierType modifiers = 0;
        g_assert_true(gtk_accelerator_parse(keys[0], &key, &modifiers));
        if (!lists_key(shortcuts, key, modifiers))
            g_test_fail_printf("%s, for %s, is not listed", keys[0], *action);
    }
    await_frame();
    gtk_window_close(GTK_WINDOW(shortcuts));
}

static void about_has_the_version_and_the_icon(void)
{
    act("app.about", NULL);
    wait_until(toplevel_of_type(ADW_TYPE_ABOUT_WINDOW));
    AdwAboutWindow *about = toplevel_of_type(ADW_TYPE_ABOUT_WINDOW);
    g_autofree char *text = widget_dup_text(about);
    g_assert_nonnull(strstr(text, KILN_VERSION));
    g_assert_true(gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                          adw_about_window_get_application_icon(about)));
    gtk_window_close(GTK_WINDOW(about));
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/help/shortcuts", every_action_with_keys_is_listed},
        {"/help/about", about_has_the_version_and_the_icon},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
