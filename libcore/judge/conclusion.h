/* The verdict: a result's status, message, notes and speeds, from the findings. */
#pragma once

#include "judge/judge.h"

void kiln_conclude(kiln_judge *judge, kiln_result *result);
