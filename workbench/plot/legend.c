/* The legend: in rows above the axes, or in a column beside them when the rows would not fit. */
#include "workbench/plot/layout.h"

#include <math.h>

#define BETWEEN_KEYS 18.0
#define PITCH (KILN_LINE + 2)
#define COLUMN_SHARE 0.36

static bool has_mismatch(const kiln_picture *picture)
{
    for (size_t i = 0; picture->mismatches && i < picture->width * picture->height; i++)
        if (picture->mismatches[i])
            return true;
    return false;
}

static GArray *named_series(const kiln_plot *plot)
{
    GArray *named = g_array_new(FALSE, FALSE, sizeof(kiln_series));
    for (guint i = 0; i < plot->series->len; i++)
        if (((const kiln_series *)plot->series->pdata[i])->name)
            g_array_append_vals(named, plot->series->pdata[i], 1);
    const kiln_series mismatch = {KILN_SERIES_CELLS, "Mismatch", .colour = KILN_COLOUR_FAULT};
    if (has_mismatch(&plot->picture))
        g_array_append_val(named, mismatch);
    return named;
}

static double entry_width(const kiln_figure *figure, const GArray *named, guint index)
{
    const char *name = g_array_index(named, kiln_series, index).name;
    return KILN_KEY_WIDTH + KILN_GAP + ceil(kiln_text_width(figure, name, KILN_FONT_BODY));
}

static void add_entry(kiln_figure *figure, const kiln_series *series, kiln_box box)
{
    const kiln_legend_key key = {*series, {box.x, box.y, KILN_KEY_WIDTH, KILN_LINE}};
    g_array_append_val(figure->keys, key);
    const double indent = KILN_KEY_WIDTH + KILN_GAP;
    kiln_figure_place(figure,
                      kiln_caption_new(figure, series->name, KILN_FONT_BODY, box.width - indent, 1),
                      box.x + indent, box.y + KILN_LINE / 2, 0, 0.5);
}

/* Gives the height of the rows. */
static double flow(kiln_figure *figure, const GArray *named, kiln_box room, bool placing)
{
    double x = 0, y = KILN_GAP;
    for (guint i = 0; i < named->len; i++) {
        const double width = fmin(entry_width(figure, named, i), room.width);
        if (x + width > room.width) {
            x = 0;
            y += PITCH;
        }
        if (placing)
            add_entry(figure, &g_array_index(named, kiln_series, i),
                      (kiln_box){room.x + x, room.y + y, width, KILN_LINE});
        x += width + BETWEEN_KEYS;
    }
    return y + PITCH;
}

/* Gives the width of the column. */
static double stack(kiln_figure *figure, const GArray *named, kiln_box room)
{
    const guint rows = (guint)MAX((room.height - KILN_GAP) / PITCH, 1);
    const guint shown = named->len <= rows ? named->len : rows - 1;
    double width = 0;
    for (guint i = 0; i < named->len; i++)
        width = fmax(width, fmin(entry_width(figure, named, i), room.width * COLUMN_SHARE));
    kiln_box box = {kiln_box_right(room) - width, room.y + KILN_GAP, width, KILN_LINE};
    for (guint i = 0; i < shown; i++, box.y += PITCH)
        add_entry(figure, &g_array_index(named, kiln_series, i), box);
    if (shown < named->len) {
        g_autofree char *rest = g_strdup_printf("and %u more", named->len - shown);
        kiln_figure_place(figure, kiln_caption_new(figure, rest, KILN_FONT_SMALL, width, 1), box.x,
                          box.y, 0, 0);
    }
    return width;
}

void kiln_lay_out_legend(kiln_figure *figure, kiln_box *room, double most_height)
{
    g_autoptr(GArray) named = named_series(figure->plot);
    if (named->len == 0)
        return;
    if (flow(figure, named, *room, false) > MAX(most_height, KILN_GAP + PITCH)) {
        room->width -= stack(figure, named, *room) + KILN_PAD;
        return;
    }
    const double height = flow(figure, named, *room, true);
    room->y += height;
    room->height -= height;
}
