/* A result's outputs: each array's figures, and a few of its elements. */
#pragma once

#include "judge/judge.h"

bool kiln_outputs_publish(kiln_judge *judge, kiln_result *result, kiln_error *error);
