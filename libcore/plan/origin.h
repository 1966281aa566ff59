/* Where an experiment's program comes from. */
#pragma once

#include "source/source.h"

#include <kiln/experiment.h>
#include <kiln/sample.h>

/* NULL when it names none, or one that does not exist. */
const kiln_sample *kiln_origin_sample(const kiln_experiment *experiment);

/* The source's path. Text that is in no file is named for its sample, else for its kernel. */
const char *kiln_origin_name(kiln_pool *pool, const kiln_experiment *experiment);

/* It borrows from all three. */
bool kiln_origin_find(kiln_pool *pool, const kiln_experiment *experiment, const kiln_files *files,
                      kiln_origin *origin, kiln_error *error);
