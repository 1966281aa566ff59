/* What the driver made of a program: PTX, assembly or LLVM IR. */
#pragma once

#include "device/program.h"

/* Sets an inspection's driver_code, or adds a note that says why it cannot be had. */
void kiln_driver_code_add(const kiln_program *program, kiln_result *result);
