/* The kernels that a plan launches. */
#pragma once

#include "plan/draft.h"

/* A built source. */
typedef struct {
    const kiln_source *source;
    kiln_outline *outline;
    const kiln_signature *kernels;
    size_t kernel_count;
} kiln_kernel_file;

/* `other` has no source unless the reference kernel lies in a file of its own. */
bool kiln_draft_steps(kiln_draft *draft, kiln_kernel_file own, kiln_kernel_file other,
                      kiln_error *error);
