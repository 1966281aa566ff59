/* Which size each side of a range covers. A run at one size for all cannot tell. */
#pragma once

#include "workbench/stress/subject.h"

/* Sets the subject's mappings, its counts, and whether its range may be rounded up. */
void kiln_mapping_learn(kiln_subject *subject);
