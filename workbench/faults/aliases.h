/* An image that one kernel both reads and writes, through two parameters. Devices cache what they
 * read from images, so this is undefined even where Oclgrind sees no race. */
#pragma once

#include "plan/plan.h"

/* Describes the first, with its text in `pool`. */
bool kiln_find_image_alias(const kiln_plan *plan, kiln_pool *pool, kiln_diagnostic *found);
