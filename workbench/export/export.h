/* An experiment as a stand-alone C program. This is the worker's side of kiln_export_into(). */
#pragma once

#include "plan/plan.h"

#include <glib.h>

#define KILN_EXPORT_BUILD_LINE "cc -std=c11 -O2 host.c -o host -lOpenCL -lm"

/* The program's files (see folder.h), which borrow from the plan. `result` is a successful
 * inspection's. It gains notes, or becomes a failure, and then there are no files. */
GArray *kiln_export(const kiln_plan *plan, kiln_result *result);
