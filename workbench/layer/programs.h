/* How each program was made. */
#pragma once

#include "workbench/layer/layer.h"
#include "workbench/layer/ledger.h"

/* Kiln's number for it; or else 0, and why it has no source. */
size_t kiln_program_number(cl_program program, kiln_obstacle *obstacle);
