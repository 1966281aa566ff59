/* Playing a warp's tracks as a GPU would run them. Oclgrind runs work-items one after another; here
 * the lanes that are furthest behind go first, so that they meet again after each branch, at each
 * round of a loop, and at its end. */
#pragma once

#include "workbench/profile/request.h"
#include "workbench/simulation/tape.h"

typedef struct {
    void (*stretch)(void *state, uint32_t first, size_t lanes);
    void (*request)(void *state, const kiln_event *like, const kiln_lane_addresses *request);
} kiln_warp_observer;

/* The code is simplified, so it has no calls. It stops where an unfinished track ends. */
void kiln_lockstep_play(const kiln_stretches *code, const kiln_track *tracks, size_t count,
                        const kiln_warp_observer *observer, void *state);

/* A work-group's copies, with one element for each lane in turn. */
void kiln_lockstep_play_copies(const kiln_stretches *code, const GArray *copies, size_t width,
                               const kiln_warp_observer *observer, void *state);
