/* Guessing what buffers of bytes hold, from other kernels, data files and casts. */
#pragma once

#include "plan/byte_survey.h"

/* Gives a type to those that have none yet and seem to want one. */
void kiln_guess_buffer_types(kiln_buffer_survey *survey);
