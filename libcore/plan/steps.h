/* The kernels that a plan launches. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_steps(kiln_draft *draft, const kiln_signature *kernels, size_t kernel_count,
                      kiln_error *error);
