#include "gui/dialogs.h"

void kiln_file_dialog_filter(GtkFileChooserNative *dialog, const char *name,
                             const char *const *endings)
{
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autoptr(GtkFileFilter) known = gtk_file_filter_new();
    gtk_file_filter_set_name(known, name);
    for (size_t i = 0; endings[i]; i++)
        gtk_file_filter_add_suffix(known, endings[i]);
    gtk_file_chooser_add_filter(chooser, known);
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    gtk_file_filter_set_name(all, "All Files");
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

GtkFileChooserNative *kiln_file_dialog_new(GtkWindow *window, const char *title, const char *near,
                                           const char *name)
{
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, window, name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL,
        NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    g_autofree char *folder_path = near ? g_path_get_dirname(near) : g_get_current_dir();
    g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    if (name)
        gtk_file_chooser_set_current_name(chooser, name);
    return dialog;
}

GtkFileChooserNative *kiln_folder_dialog_new(GtkWindow *window, const char *title)
{
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, window, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    return dialog;
}

AdwMessageDialog *kiln_ask_to_save(GtkWindow *window, const char *name)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, "Save Changes?", NULL));
    adw_message_dialog_format_body(
        dialog, "“%s” has changes that will be lost unless you save them.", name);
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", "save",
                                     "_Save", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    gtk_window_present(GTK_WINDOW(dialog));
    return dialog;
}

char *kiln_file_dialog_finish(GtkFileChooserNative *dialog, int response)
{
    g_autoptr(GtkFileChooserNative) owned = dialog;
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(owned)) : NULL;
    return file ? g_file_get_path(file) : NULL;
}

void kiln_complain(GtkWindow *window, const char *heading, const char *message)
{
    g_autofree char *body = g_utf8_make_valid(message, -1);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, heading, body));
    adw_message_dialog_add_response(dialog, "close", "_Close");
    gtk_window_present(GTK_WINDOW(dialog));
}
