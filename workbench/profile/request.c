#include "workbench/profile/request.h"

#include "base/size.h"

#include <glib.h>
#include <stdlib.h>

/* The active lanes' offsets from `first` up to `end`, ascending. */
static size_t gather(const kiln_lane_addresses *request, size_t first, size_t end, size_t *offsets)
{
    size_t count = 0;
    for (size_t lane = first; lane < end; lane++)
        if (request->lanes >> lane & 1)
            offsets[count++] = request->offsets[lane];
    qsort(offsets, count, sizeof *offsets, kiln_size_compare);
    return count;
}

/* How many blocks of `unit` bytes they touch. `by_bank` may be NULL. */
static size_t count_blocks(const size_t *offsets, size_t count, size_t size, size_t unit,
                           size_t *by_bank, size_t banks)
{
    size_t total = 0;
    for (size_t i = 0, next = 0; i < count; i++)
        for (next = MAX(next, offsets[i] / unit); next <= (offsets[i] + size - 1) / unit; next++) {
            total++;
            if (by_bank)
                by_bank[next % banks]++;
        }
    return total;
}

/* Lanes share a word for nothing. */
static void measure_banks(const kiln_gpu_model *model, const kiln_lane_addresses *request,
                          kiln_request_cost *cost)
{
    const size_t at_once = kiln_lanes_served_at_once(model, request->size);
    for (size_t first = 0; first < model->warp; first += at_once) {
        size_t offsets[KILN_WIDEST_WARP], by_bank[KILN_MOST_BANKS] = {0}, busiest = 0;
        const size_t count = gather(request, first, MIN(first + at_once, model->warp), offsets);
        count_blocks(offsets, count, request->size, KILN_BANK_BYTES, by_bank, model->banks);
        for (size_t bank = 0; bank < model->banks; bank++)
            busiest = MAX(busiest, by_bank[bank]);
        cost->passes += busiest;
        cost->ideal_passes += count > 0;
    }
}

kiln_request_cost kiln_request_measure(const kiln_gpu_model *model,
                                       const kiln_lane_addresses *request)
{
    size_t offsets[KILN_WIDEST_WARP];
    kiln_request_cost cost = {.lanes = gather(request, 0, model->warp, offsets)};
    cost.bytes = count_blocks(offsets, cost.lanes, request->size, 1, NULL, 0);
    cost.sectors = count_blocks(offsets, cost.lanes, request->size, model->sector, NULL, 0);
    cost.ideal_sectors = (cost.bytes + model->sector - 1) / model->sector;
    for (size_t i = 0, run = 0; i < cost.lanes; i++) {
        run = i > 0 && offsets[i] == offsets[i - 1] ? run + 1 : 1;
        cost.addresses += run == 1;
        cost.collisions = MAX(cost.collisions, run);
    }
    measure_banks(model, request, &cost);
    return cost;
}
