/* OpenCL's rules for a launch, checked beforehand: drivers answer a breach with a bare number, or
 * with a crash. Each refusal names the rule, the numbers and a value that works. */
#pragma once

#include "source/signature.h"

bool kiln_check_range(const kiln_signature *kernel, const kiln_device *device,
                      const kiln_range *range, kiln_error *error);
/* Only the work-group's own limits, whatever the range. */
bool kiln_check_work_group(const kiln_signature *kernel, const kiln_device *device,
                           const size_t local[3], kiln_error *error);
bool kiln_check_constant_memory(const kiln_parameter *parameter, const kiln_device *device,
                                size_t bytes, kiln_error *error);
bool kiln_check_local_memory(const kiln_signature *kernel, const kiln_device *device,
                             size_t argument_bytes, kiln_error *error);

/* Shrinks `local` until the kernel allows it and, unless `global` is NULL, it divides that. */
void kiln_fit_work_group(const kiln_signature *kernel, const kiln_device *device,
                         const size_t *global, size_t local[3]);
