/* What a launch is given: its values, and the memory behind its handles. */
#pragma once

#include "workbench/layer/kernels.h"

/* Where to read one of a shot's arrays. */
typedef struct {
    cl_mem memory;
    size_t offset;
    size_t region[3]; /* zeros for a buffer */
    bool is_hidden;   /* from the host */
} kiln_array_place;

/* Fills the shot's device, arguments and arrays, and a place for each array. */
kiln_obstacle kiln_survey_launch(cl_command_queue queue, const kiln_kernel_record *kernel,
                                 kiln_shot *shot, kiln_array_place places[KILN_SHOT_ARGUMENTS]);
