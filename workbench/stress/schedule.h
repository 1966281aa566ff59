/* The cases to try, the small ones first. */
#pragma once

#include "workbench/stress/case.h"

/* Of kiln_case, without the large ones. */
GArray *kiln_schedule_small(const kiln_subject *subject);

/* A ragged case whose range, or largest product of sizes, is about so many elements. */
kiln_case kiln_schedule_large(const kiln_subject *subject, size_t elements);
