#include "gui/lesson/blocks.h"

#include "gui/look.h"

static gboolean follow_link(GtkWidget *label, const char *place)
{
    gtk_widget_activate_action(label, "win.follow-link", "u",
                               (guint)g_ascii_strtoull(place, NULL, 10));
    return GDK_EVENT_STOP;
}

static GtkWidget *with_marker(const char *marker, GtkWidget *label)
{
    GtkWidget *row =
        g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"item", NULL}, NULL);
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "label", marker, "xalign", 0.0,
                                              "yalign", 0.0, "width-chars", 2, NULL));
    gtk_box_append(GTK_BOX(row), label);
    return row;
}

static GtkWidget *block_new(const kiln_block *block)
{
    GtkLabel *label = kiln_paragraph_new("");
    gtk_label_set_markup(label, block->markup);
    gtk_label_set_selectable(label, block->kind == KILN_BLOCK_CODE);
    kiln_widget_set_style(label, "heading", block->kind == KILN_BLOCK_HEADING);
    kiln_widget_set_style(label, "code", block->kind == KILN_BLOCK_CODE);
    g_signal_connect(label, "activate-link", G_CALLBACK(follow_link), NULL);
    return block->marker ? with_marker(block->marker, GTK_WIDGET(label)) : GTK_WIDGET(label);
}

GtkWidget *kiln_blocks_new(const kiln_lesson_text *text)
{
    GtkWidget *blocks = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(blocks, "lesson");
    GtkWidget *title = GTK_WIDGET(kiln_paragraph_new(text->title));
    gtk_widget_add_css_class(title, "title-3");
    gtk_box_append(GTK_BOX(blocks), title);
    for (guint i = 0; i < text->blocks->len; i++)
        gtk_box_append(GTK_BOX(blocks), block_new(text->blocks->pdata[i]));
    return blocks;
}

GtkWidget *kiln_blocks_find_link(GtkWidget *blocks, const kiln_lesson_text *text, guint place)
{
    g_autofree char *tag = g_strdup_printf("<a href=\"%u\">", place);
    GtkWidget *child = gtk_widget_get_first_child(blocks);
    for (guint i = 0; i < text->blocks->len; i++) {
        const kiln_block *block = text->blocks->pdata[i];
        child = gtk_widget_get_next_sibling(child);
        if (strstr(block->markup, tag))
            return child;
    }
    return NULL;
}
