#include "gui/editor/note.h"

#include <math.h>

static void clear_note(void *data)
{
    KilnNote *note = data;
    g_free(note->text);
    g_free(note->tip);
}

GArray *kiln_notes_new(void)
{
    GArray *notes = g_array_new(FALSE, FALSE, sizeof(KilnNote));
    g_array_set_clear_func(notes, clear_note);
    return notes;
}

int kiln_character_width(GtkWidget *widget)
{
    g_autoptr(PangoLayout) digit = gtk_widget_create_pango_layout(widget, "0");
    int width = 0;
    pango_layout_get_pixel_size(digit, &width, NULL);
    return width;
}

static GdkRGBA colour_of(const KilnNote *note, GtkWidget *widget)
{
    const char *name = !note->stands_out    ? "view_fg_color"
                       : isnan(note->share) ? "accent_color"
                                            : "error_color";
    GdkRGBA colour = {0};
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &colour);
    colour.alpha = note->stands_out ? 1 : 0.65F;
    return colour;
}

/* Gives the width that it took. */
static int draw_bar(const KilnNote *note, GtkWidget *widget, float height, GtkSnapshot *snapshot)
{
    const int character = kiln_character_width(widget);
    const float full = (float)(character * (KILN_BAR_CHARACTERS - 1));
    const GdkRGBA colour = colour_of(note, widget);
    graphene_rect_t bar = GRAPHENE_RECT_INIT(0, height / 5, full, height * 3 / 5);
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.5F, 0.5F, 0.5F, 0.15F}, &bar);
    bar.size.width = ceilf(full * (float)note->share);
    gtk_snapshot_append_color(snapshot, &colour, &bar);
    return character * KILN_BAR_CHARACTERS;
}

static PangoLayout *layout_new(const KilnNote *note, GtkWidget *widget)
{
    g_autofree char *valid = g_utf8_make_valid(note->text, -1);
    PangoLayout *layout = gtk_widget_create_pango_layout(widget, valid);
    g_autoptr(PangoAttrList) weight = pango_attr_list_new();
    if (note->stands_out)
        pango_attr_list_insert(weight, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, weight);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    return layout;
}

void kiln_note_draw(const KilnNote *note, GtkWidget *widget, int width, GtkSnapshot *snapshot)
{
    g_autoptr(PangoLayout) text = layout_new(note, widget);
    int height = 0;
    pango_layout_get_pixel_size(text, NULL, &height);
    const int left = isnan(note->share) ? 0 : draw_bar(note, widget, (float)height, snapshot);
    const GdkRGBA colour = colour_of(note, widget);
    pango_layout_set_width(text, MAX(width - left, 0) * PANGO_SCALE);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)left, 0));
    gtk_snapshot_append_layout(snapshot, text, &colour);
}
