#include "gui/job_banner.h"

struct _KilnJobBanner {
    GtkBox parent;
    GtkImage *icon;
    GtkLabel *headline;
    GtkLabel *details;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(KilnJobBanner, kiln_job_banner, GTK_TYPE_BOX)

void kiln_job_banner_say(KilnJobBanner *self, KilnLook look, const char *headline,
                         const char *details)
{
    kiln_image_set_look(self->icon, look);
    kiln_label_set_plain(self->headline, headline);
    kiln_label_set_plain(self->details, details);
    gtk_widget_set_visible(GTK_WIDGET(self->details), *details);
    gtk_widget_hide(GTK_WIDGET(self->progress));
}

void kiln_job_banner_invite(KilnJobBanner *self, const char *headline, const char *details)
{
    kiln_job_banner_say(self, (KilnLook){"media-playback-start-symbolic", "dim-label"}, headline,
                        details);
}

void kiln_job_banner_show_progress(KilnJobBanner *self, const char *doing, double fraction)
{
    kiln_job_banner_invite(self, doing, "");
    gtk_progress_bar_set_fraction(self->progress, fraction);
    gtk_widget_show(GTK_WIDGET(self->progress));
}

static void kiln_job_banner_class_init(KilnJobBannerClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/job_banner.ui");
    gtk_widget_class_bind_template_child(widget, KilnJobBanner, icon);
    gtk_widget_class_bind_template_child(widget, KilnJobBanner, headline);
    gtk_widget_class_bind_template_child(widget, KilnJobBanner, details);
    gtk_widget_class_bind_template_child(widget, KilnJobBanner, progress);
}

static void kiln_job_banner_init(KilnJobBanner *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
