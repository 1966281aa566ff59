/* What one request of a warp costs. */
#pragma once

#include "workbench/inside/costs.h"

#include <stdint.h>

#define KILN_WIDEST_REQUEST 16 /* bytes for each lane */

typedef struct {
    uint64_t lanes; /* a bit for each that is active */
    size_t offsets[KILN_WIDEST_WARP];
    size_t size;
} kiln_lane_addresses;

typedef struct {
    size_t lanes;
    size_t bytes; /* each counted once */
    size_t sectors, ideal_sectors;
    size_t passes, ideal_passes; /* over the banks */
    size_t addresses;            /* that differ */
    size_t collisions;           /* the most lanes at one of them */
} kiln_request_cost;

kiln_request_cost kiln_request_measure(const kiln_gpu_model *model,
                                       const kiln_lane_addresses *request);
