/* OpenCL's rules for a launch, checked beforehand: drivers answer a breach with a bare number, or
 * with a crash. Each refusal names the rule, the numbers and a value that works. */
#pragma once

#include <kiln/launch.h>

bool kiln_check_range(const kiln_kernel *kernel, const kiln_range *range, kiln_error *error);
/* Only the work-group's own limits, whatever the range. */
bool kiln_check_work_group(const kiln_kernel *kernel, const size_t local[3], kiln_error *error);
/* The kinds and sizes of the arguments, and the local and constant memory that they take. */
bool kiln_check_args(const kiln_kernel *kernel, const kiln_arg *args, size_t count,
                     kiln_error *error);

/* Shrinks `local` until the kernel allows it and, unless `global` is NULL, it divides that. */
void kiln_fit_work_group(const kiln_kernel *kernel, const size_t *global, size_t local[3]);
