/* What the harder cases need to know of a kernel, found by running it: the range and the counts for
 * any size, whether the range may be longer or shorter, and which whole numbers are plain data. */
#pragma once

#include "workbench/stress/subject.h"

void kiln_subject_learn(kiln_subject *subject);
