/* A whole array as a PNG to look at, with a pixel for each element. Unlike an array that is saved
 * as data, it is stretched where its values would be clamped, and needs no rows of its own. */
#pragma once

#include "run/chunks.h"
#include "workbench/digest/array_file.h"

/* `legend` gets the picture's size, and what its shades stand for. */
GBytes *kiln_pixels_encode(const kiln_live_run *run, const kiln_array_file *wanted, GString *legend,
                           kiln_error *error);
