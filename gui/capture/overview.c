#include "gui/capture/overview.h"

#include "gui/capture/kernel_table.h"
#include "gui/look.h"
#include "gui/model/capture_folder.h"
#include "workbench/capture/tables.h"

static GtkLabel *add_text(GtkBox *column, const char *text, const char *style)
{
    GtkLabel *label = kiln_paragraph_new(text);
    gtk_widget_set_css_classes(GTK_WIDGET(label), (const char *[]){style, NULL});
    gtk_box_append(column, GTK_WIDGET(label));
    return label;
}

static void add_title(GtkBox *column, const kiln_capture *capture)
{
    g_autofree char *words = kiln_capture_headline(capture);
    g_autoptr(GString) headline = g_string_new(words);
    g_string_replace(headline, " ", "\u00a0", 0); /* so that it wraps between its parts */
    g_string_replace(headline, "·\u00a0", "· ", 0);
    GtkLabel *command = add_text(column, capture->command, "title-4");
    gtk_label_set_lines(command, 2);
    gtk_label_set_ellipsize(command, PANGO_ELLIPSIZE_END);
    gtk_widget_set_tooltip_text(GTK_WIDGET(command), gtk_label_get_text(command));
    add_text(column, headline->str, NULL);
}

static void add_activities(GtkBox *column, const kiln_capture *capture)
{
    g_autoptr(kiln_grid) texts = kiln_capture_activity_grid(capture);
    if (!texts)
        return;
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 2,
                                 "css-classes", (const char *[]){"numeric", NULL}, NULL);
    for (guint row = 0; row < kiln_grid_rows(texts); row++) {
        for (guint place = 0; place < kiln_grid_columns(texts); place++) {
            GtkLabel *cell =
                kiln_paragraph_new(row || place ? kiln_grid_cell(texts, row, place) : "Kind");
            gtk_label_set_xalign(cell, kiln_grid_aligns_right(texts, place) ? 1 : 0);
            kiln_widget_set_style(cell, "titles", row == 0);
            gtk_grid_attach(grid, GTK_WIDGET(cell), (int)place, (int)row, 1, 1);
        }
    }
    add_text(column, "Transfers and Builds", "heading");
    gtk_box_append(column, GTK_WIDGET(grid));
}

/* Text that can be selected is also reached by Tab, and so scrolled to. */
static void add_section(GtkBox *column, const char *title, char *const *lines, const char *style)
{
    g_autofree char *text = g_strjoinv("\n\n", (char **)lines);
    if (!*lines)
        return;
    add_text(column, title, "heading");
    gtk_label_set_selectable(add_text(column, text, style), TRUE);
}

/* Not why a kernel was not saved, which its row says. */
static GStrv dup_notes(const kiln_capture *capture)
{
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    g_autofree char *limit =
        g_strdup_printf("The table has the %d kernels that took longest. The report has all.",
                        KILN_MOST_LISTED_KERNELS);
    if (capture->kernel_count > KILN_MOST_LISTED_KERNELS)
        g_strv_builder_add(notes, limit);
    for (size_t i = 0; i < MIN(capture->kernel_count, KILN_MOST_LISTED_KERNELS); i++)
        for (size_t k = 0; k < capture->kernels[i].note_count; k++)
            g_strv_builder_add(notes, capture->kernels[i].notes[k]);
    for (size_t i = 0; i < capture->note_count; i++)
        g_strv_builder_add(notes, capture->notes[i]);
    return g_strv_builder_end(notes);
}

GtkWidget *kiln_overview_new(const kiln_capture *capture, const char *folder, GtkWidget *table)
{
    g_auto(GStrv) failures = kiln_capture_describe_failures(capture);
    g_auto(GStrv) notes = dup_notes(capture);
    g_autofree char *output = kiln_capture_dup_output(folder);
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(column), "capture");
    add_title(column, capture);
    gtk_box_append(column, table);
    add_section(column, "Calls That Failed", failures, "error");
    add_activities(column, capture);
    add_section(column, "Notes", notes, NULL);
    add_section(column, "The Program’s Output", (char *const[]){output, NULL}, "program-text");
    return GTK_WIDGET(column);
}
