/* The inside of a request's picture, shared by the files that draw it. */
#pragma once

#include "workbench/inside/costs.h"
#include "workbench/plot/sketch.h"

typedef struct {
    kiln_diagram diagram;
    kiln_gpu_model model;
    kiln_address_space space;
    bool is_atomic;
    const char *array;
    size_t element_size, count;
    size_t size; /* bytes for each lane */
    bool wastes_sectors;
    bool is_active[KILN_WIDEST_WARP];
    size_t offsets[KILN_WIDEST_WARP]; /* with KILN_ARRAY_START added */
} kiln_request_view;

/* A request's offsets have 48 bits, so those before the array wrap round. This puts them in order.
 */
#define KILN_ARRAY_START ((size_t)1 << 47)

#define KILN_LANE_GUTTER 70.0 /* for the rows' names */

/* request_lanes.c. Takes the top of `room` and its gutter, and gives the work-items' row. */
kiln_box kiln_draw_lanes(const kiln_request_view *view, kiln_box *room, kiln_sketch *sketch);
void kiln_link_lane(const kiln_request_view *view, kiln_box lanes, size_t lane, double x, double y,
                    kiln_ink ink, kiln_sketch *sketch);
/* "inactive" for a legend, or NULL if none is. */
const char *kiln_idle_key(const kiln_request_view *view);
/* How many active lanes have this one's address, and how many of those come before it. */
size_t kiln_lane_sharers(const kiln_request_view *view, size_t lane, size_t *earlier);
/* "1,024", or "−1" */
kiln_label kiln_format_element(const kiln_request_view *view, size_t offset);

void kiln_draw_sectors(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch);
void kiln_draw_banks(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch);
