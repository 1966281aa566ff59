/* A kernel and its reference share their arrays bit for bit, so one that casts a buffer to halves
 * cannot be judged by one that takes it as floats. */
#pragma once

#include "plan/byte_survey.h"

/* Once the buffers have their types. A stated type is taken on trust. */
bool kiln_check_rival_casts(kiln_buffer_survey *survey, kiln_error *error);
