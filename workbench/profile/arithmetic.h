/* What an instruction counts for. */
#pragma once

#include "workbench/recorder/listener.h"

/* Floating-point operations of one work-item. */
size_t kiln_instruction_flops(const kiln_instruction *instruction);
/* Instructions that a GPU would issue for it: one for each component of a vector. */
size_t kiln_instruction_slots(const kiln_instruction *instruction);
