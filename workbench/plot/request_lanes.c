/* The row of work-items at the top of a request's picture. */
#include "workbench/plot/request_view.h"

#include <math.h>

#define LANE_HEIGHT 18.0

kiln_label kiln_format_element(const kiln_request_view *view, size_t offset)
{
    if (offset >= KILN_ARRAY_START)
        return kiln_format_count((offset - KILN_ARRAY_START) / view->element_size);
    kiln_label label;
    kiln_print(label.text, sizeof label.text, "−%s",
               kiln_format_count((KILN_ARRAY_START - 1 - offset) / view->element_size + 1).text);
    return label;
}

size_t kiln_lane_sharers(const kiln_request_view *view, size_t lane, size_t *earlier)
{
    size_t sharers = 0;
    for (size_t other = 0; other < view->model.warp; other++) {
        if (other == lane)
            *earlier = sharers;
        sharers += view->is_active[other] && view->offsets[other] == view->offsets[lane];
    }
    return sharers;
}

const char *kiln_idle_key(const kiln_request_view *view)
{
    return memchr(view->is_active, false, view->model.warp) ? "inactive" : NULL;
}

static const char *describe_lane(const kiln_request_view *view, size_t lane, kiln_sketch *sketch)
{
    if (!view->is_active[lane])
        return kiln_sketch_print(sketch, "Work-item %zu of the warp\nInactive", lane);
    const size_t offset = view->offsets[lane];
    const bool strays =
        view->count && (offset - KILN_ARRAY_START) / view->element_size >= view->count;
    return kiln_sketch_print(sketch, "Work-item %zu of the warp\n%zu byte%s at %s[%s]%s", lane,
                             view->size, kiln_plural(view->size), view->array,
                             kiln_format_element(view, offset).text,
                             strays ? ", outside the array" : "");
}

kiln_box kiln_draw_lanes(const kiln_request_view *view, kiln_box *room, kiln_sketch *sketch)
{
    const double pitch = (room->width - KILN_LANE_GUTTER) / (double)view->model.warp;
    const double size = kiln_sketch_fit(2, (kiln_box){0, 0, pitch, LANE_HEIGHT});
    const kiln_box row = {room->x + KILN_LANE_GUTTER, room->y, room->width - KILN_LANE_GUTTER,
                          LANE_HEIGHT};
    kiln_sketch_label(sketch, KILN_SHAPE_TEXT_AFTER, room->x, row.y + row.height / 2, "Work-items");
    for (size_t lane = 0; lane < view->model.warp; lane++) {
        const kiln_shape box = {
            KILN_SHAPE_BOX,
            {row.x + (double)lane * pitch + 0.6, row.y, pitch - 1.2, row.height},
            view->is_active[lane] ? KILN_INK_GOOD : KILN_INK_IDLE,
            .text = describe_lane(view, lane, sketch)};
        kiln_sketch_add(sketch, box);
        kiln_sketch_inscribe(sketch, &box, fmin(size, KILN_SKETCH_TEXT),
                             kiln_format_count(lane).text);
    }
    *room = (kiln_box){row.x, row.y + row.height, row.width, room->height - row.height};
    return row;
}

void kiln_link_lane(const kiln_request_view *view, kiln_box lanes, size_t lane, double x, double y,
                    kiln_ink ink, kiln_sketch *sketch)
{
    const double pitch = lanes.width / (double)view->model.warp;
    const double from_x = lanes.x + ((double)lane + 0.5) * pitch, from_y = lanes.y + lanes.height;
    kiln_sketch_add(sketch, (kiln_shape){KILN_SHAPE_LINK,
                                         {from_x, from_y, x - from_x, y - from_y},
                                         ink,
                                         .size = fmin(pitch / 8, 1.5)});
}
