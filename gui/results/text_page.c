#include "gui/results/text_page.h"

#include "gui/look.h"

struct _KilnTextPage {
    AdwBin parent;
    GtkTextBuffer *buffer;
    GtkLabel *hint;
};

G_DEFINE_FINAL_TYPE(KilnTextPage, kiln_text_page, ADW_TYPE_BIN)

/* Laying out one endless line, as from a printf without "\n", would freeze the window. */
static char *break_long_lines(const char *text)
{
    static const size_t longest_line = 1000;
    GString *broken = g_string_new(NULL);
    for (size_t length = 0; *text; text = g_utf8_next_char(text)) {
        length = *text == '\n' ? 0 : length + 1;
        if (length > longest_line) {
            g_string_append_c(broken, '\n');
            length = 1;
        }
        g_string_append_unichar(broken, g_utf8_get_char(text));
    }
    return g_string_free(broken, FALSE);
}

void kiln_text_page_show(KilnTextPage *self, const char *text, const char *hint)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *lines = break_long_lines(valid);
    g_autofree char *shown = kiln_text_page_dup_text(self);
    if (!g_str_equal(shown, lines)) /* the same text keeps its scroll position */
        gtk_text_buffer_set_text(self->buffer, lines, -1);
    kiln_label_set_plain(self->hint, hint);
    gtk_widget_set_visible(GTK_WIDGET(self->hint), !*lines);
}

char *kiln_text_page_dup_text(KilnTextPage *self)
{
    char *text = NULL;
    g_object_get(self->buffer, "text", &text, NULL);
    return text;
}

static void kiln_text_page_class_init(KilnTextPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/text_page.ui");
    gtk_widget_class_bind_template_child(widget, KilnTextPage, buffer);
    gtk_widget_class_bind_template_child(widget, KilnTextPage, hint);
}

static void kiln_text_page_init(KilnTextPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
