#include "gui/toasts.h"

#include "gui/model/signal.h"

#define TOASTS_KEY "kiln-toasts"

typedef struct {
    AdwToastOverlay *overlay;
    AdwToast *toast; /* the one in sight, which the overlay owns; or NULL */
    gint64 shown_at;
} Toasts;

void kiln_toasts_install(GtkWindow *window, AdwToastOverlay *overlay)
{
    const Toasts toasts = {.overlay = overlay};
    g_object_set_data_full(G_OBJECT(window), TOASTS_KEY, g_memdup2(&toasts, sizeof toasts), g_free);
}

static void on_dismissed(GObject *window)
{
    ((Toasts *)g_object_get_data(window, TOASTS_KEY))->toast = NULL;
}

void kiln_notify(void *widget, const char *text)
{
    GObject *window = G_OBJECT(gtk_widget_get_root(widget));
    Toasts *self = g_object_get_data(window, TOASTS_KEY);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    /* libadwaita 1.2 can crash when one is dismissed while it slides in. */
    if (self->toast && g_get_monotonic_time() - self->shown_at < G_USEC_PER_SEC) {
        adw_toast_set_title(self->toast, markup);
        return;
    }
    if (self->toast)
        adw_toast_dismiss(self->toast);
    self->shown_at = g_get_monotonic_time();
    self->toast = adw_toast_new(markup);
    kiln_listen(self->toast, "dismissed", on_dismissed, window);
    adw_toast_overlay_add_toast(self->overlay, self->toast);
}

void kiln_copy_text(void *widget, const char *text, const char *notice)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), valid);
    kiln_notify(widget, notice);
}
