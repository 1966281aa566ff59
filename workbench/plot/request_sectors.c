/* A request to global memory: the sectors that it moves, side by side, and the bytes that it wants
 * of each. */
#include "workbench/plot/request_view.h"

#include "base/size.h"

#include <math.h>

#define GAP_SHARE 0.3 /* of a sector's width, for memory that is skipped */

typedef struct {
    const kiln_request_view *view;
    kiln_sketch *sketch;
    size_t unit;     /* a sector's bytes; an image has none, so there a pixel's */
    GArray *sectors; /* of size_t, ascending */
    GArray *lefts;   /* of double */
    double width;    /* of one */
    kiln_box row;
} strip;

static size_t sector_at(const strip *self, guint place)
{
    return g_array_index(self->sectors, size_t, place);
}

static void list_sectors(strip *self)
{
    const kiln_request_view *view = self->view;
    for (size_t lane = 0; lane < view->model.warp; lane++) {
        for (size_t byte = 0; view->is_active[lane] && byte < view->size; byte++) {
            const size_t sector = (view->offsets[lane] + byte) / self->unit;
            if (g_array_binary_search(self->sectors, &sector, kiln_size_compare, NULL))
                continue;
            g_array_append_val(self->sectors, sector);
            g_array_sort(self->sectors, kiln_size_compare);
        }
    }
}

static bool follows_gap(const strip *self, guint place)
{
    return place > 0 && sector_at(self, place) != sector_at(self, place - 1) + 1;
}

/* A warp's floats take half the row, so that a request for more sectors looks it. */
static void place_sectors(strip *self)
{
    double slots = self->sectors->len;
    for (guint i = 0; i < self->sectors->len; i++)
        slots += follows_gap(self, i) * GAP_SHARE;
    const double least = 2.0 * sizeof(float) * (double)self->view->model.warp / (double)self->unit;
    self->width = self->row.width / fmax(slots, fmax(least, 2));
    double x = self->row.x + (self->row.width - slots * self->width) / 2;
    for (guint i = 0; i < self->sectors->len; i++) {
        x += ((i > 0) + follows_gap(self, i) * GAP_SHARE) * self->width;
        g_array_append_val(self->lefts, x);
    }
}

static kiln_box sector_box(const strip *self, guint place)
{
    const double margin = fmin(self->width * 0.04, 2);
    return (kiln_box){g_array_index(self->lefts, double, place) + margin, self->row.y,
                      self->width - 2 * margin, self->row.height};
}

/* As many of these bytes as lie in the first one's sector. */
static kiln_box bytes_box(const strip *self, size_t offset, size_t size)
{
    const size_t sector = offset / self->unit, within = offset % self->unit;
    guint place = 0;
    g_array_binary_search(self->sectors, &sector, kiln_size_compare, &place);
    const kiln_box whole = sector_box(self, place);
    const double byte = whole.width / (double)self->unit;
    return (kiln_box){whole.x + (double)within * byte, whole.y,
                      fmax((double)MIN(size, self->unit - within) * byte, 1), whole.height};
}

static size_t used_bytes(const strip *self, size_t sector)
{
    const kiln_request_view *view = self->view;
    size_t used = 0;
    for (size_t byte = 0; byte < self->unit; byte++) {
        bool is_used = false;
        for (size_t lane = 0; lane < view->model.warp; lane++)
            is_used |= view->is_active[lane] &&
                       sector * self->unit + byte - view->offsets[lane] < view->size;
        used += is_used;
    }
    return used;
}

static void draw_gap(const strip *self, guint place)
{
    const double width = self->width * GAP_SHARE, dot = CLAMP(width / 8, 1, 3);
    const double middle = g_array_index(self->lefts, double, place) - width / 2;
    for (int i = width > 8 ? -1 : 0; i <= (width > 8); i++)
        kiln_sketch_add(self->sketch,
                        (kiln_shape){KILN_SHAPE_BOX,
                                     {middle + (2 * i - 0.5) * dot,
                                      self->row.y + (self->row.height - dot) / 2, dot, dot},
                                     .ink = KILN_INK_QUIET});
}

/* Where no fewer sectors would do, nothing is to blame. */
static kiln_ink spare_ink(const kiln_request_view *view)
{
    return view->wastes_sectors ? KILN_INK_BAD_WASH : KILN_INK_GOOD_WASH;
}

static void draw_sector(const strip *self, guint place)
{
    const size_t sector = sector_at(self, place), used = used_bytes(self, sector);
    const char *hover = kiln_sketch_print(
        self->sketch, "From %s[%s]\n%zu of %zu bytes are used", self->view->array,
        kiln_format_element(self->view, sector * self->unit).text, used, self->unit);
    kiln_sketch_add(self->sketch,
                    (kiln_shape){KILN_SHAPE_BOX, sector_box(self, place),
                                 used < self->unit ? spare_ink(self->view) : KILN_INK_GOOD_WASH,
                                 .text = hover});
    if (follows_gap(self, place))
        draw_gap(self, place);
}

static void draw_bytes(const strip *self, size_t offset, kiln_ink ink)
{
    for (size_t done = 0; done < self->view->size;
         done += self->unit - (offset + done) % self->unit) {
        const kiln_box box = bytes_box(self, offset + done, self->view->size - done);
        kiln_sketch_add(self->sketch,
                        (kiln_shape){KILN_SHAPE_BOX, box, ink,
                                     box.width > 4 ? KILN_INK_GOOD_WASH : ink, .size = 0.5});
    }
}

static void draw_lane(const strip *self, kiln_box lanes, size_t lane)
{
    const kiln_request_view *view = self->view;
    size_t earlier = 0;
    const bool collides = kiln_lane_sharers(view, lane, &earlier) > 1 && view->is_atomic;
    const kiln_box box = bytes_box(self, view->offsets[lane], view->size);
    const bool wastes = view->wastes_sectors && !view->is_atomic &&
                        2 * used_bytes(self, view->offsets[lane] / self->unit) <= self->unit;
    kiln_link_lane(view, lanes, lane, box.x + box.width / 2, box.y,
                   collides || wastes ? KILN_INK_BAD : KILN_INK_GOOD, self->sketch);
    if (earlier == 0)
        draw_bytes(self, view->offsets[lane], collides ? KILN_INK_BAD : KILN_INK_GOOD);
}

/* The first element of each sector, as far as there is room. */
static void draw_indices(const strip *self)
{
    double free_from = -INFINITY;
    for (guint i = 0; i < self->sectors->len; i++) {
        const char *text = kiln_sketch_print(
            self->sketch, "[%s]",
            kiln_format_element(self->view, sector_at(self, i) * self->unit).text);
        const double x = sector_box(self, i).x, y = self->row.y + self->row.height;
        const double end = x + kiln_sketch_width(strlen(text), KILN_SKETCH_TEXT);
        if (x < free_from || end > self->row.x + self->row.width + 10)
            continue;
        kiln_sketch_add(self->sketch, (kiln_shape){KILN_SHAPE_LINK,
                                                   {x + 0.4, y, 0, KILN_SKETCH_LINE - 2},
                                                   KILN_INK_QUIET,
                                                   .size = 0.8});
        kiln_sketch_label(self->sketch, KILN_SHAPE_TEXT_AFTER, x + 3, y + KILN_SKETCH_LINE / 2,
                          text);
        free_from = end + 4;
    }
}

static void draw_legend(const kiln_request_view *view, kiln_box *room, kiln_sketch *sketch)
{
    const bool wastes = view->wastes_sectors;
    const kiln_shape keys[] = {
        {.ink = KILN_INK_GOOD, .text = "bytes used"},
        {.ink = KILN_INK_BAD_WASH, .text = wastes ? "bytes wasted" : NULL},
        {.ink = KILN_INK_BAD, .text = view->is_atomic ? "colliding" : NULL},
        {.ink = KILN_INK_IDLE, .text = kiln_idle_key(view)},
    };
    kiln_sketch_legend(sketch, room, keys, G_N_ELEMENTS(keys));
}

void kiln_draw_sectors(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch)
{
    const kiln_request_view *view = (const kiln_request_view *)diagram;
    const bool is_image = view->space == KILN_IN_IMAGE;
    g_autoptr(GArray) sectors = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) lefts = g_array_new(FALSE, FALSE, sizeof(double));
    draw_legend(view, &room, sketch);
    const kiln_box lanes = kiln_draw_lanes(view, &room, sketch);
    const double height = fmin(room.height - KILN_SKETCH_LINE, 240) / 2;
    strip self = {view,    sketch, is_image ? view->size : view->model.sector,
                  sectors, lefts,  .row = {room.x, room.y + height, room.width, height}};
    list_sectors(&self);
    place_sectors(&self);
    kiln_sketch_label(sketch, KILN_SHAPE_TEXT_AFTER, room.x - KILN_LANE_GUTTER,
                      self.row.y + height / 2, is_image ? "Pixels" : "Sectors");
    for (guint i = 0; i < sectors->len; i++)
        draw_sector(&self, i);
    for (size_t lane = 0; lane < view->model.warp; lane++)
        if (view->is_active[lane])
            draw_lane(&self, lanes, lane);
    draw_indices(&self);
}
