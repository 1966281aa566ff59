/* What a run knows about the places and the memory in Oclgrind's reports. */
#pragma once

#include "run/live.h"
#include "workbench/faults/code.h"
#include "workbench/faults/log.h"

typedef struct {
    const kiln_plan *plan;
    kiln_code *code;
    uint64_t *buffers; /* Oclgrind's number for each array */
} kiln_scene;

void kiln_scene_init(kiln_scene *self, const kiln_live_run *run);
void kiln_scene_clear(kiln_scene *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_scene, kiln_scene_clear)

/* Its index in the source, and in the code. */
size_t kiln_scene_file(const kiln_scene *self, const kiln_fault_site *site);
size_t kiln_scene_token(const kiln_scene *self, const kiln_fault_site *site);

/* These four give NULL when they cannot tell. Local and private arrays have no address to ask for,
 * but a line that indexes only one names it. */
const kiln_code_unit *kiln_scene_kernel(const kiln_scene *self, const kiln_fault *fault);
const kiln_array *kiln_scene_array(const kiln_scene *self, const kiln_fault *fault);
char *kiln_scene_image(const kiln_scene *self, const kiln_fault_site *site);
char *kiln_scene_indexed_name(const kiln_plan *plan, const char *source);

/* "out[1000]", or as near to that as can be told. */
char *kiln_scene_target(const kiln_scene *self, const kiln_fault *fault);
