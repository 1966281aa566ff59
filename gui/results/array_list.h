/* The arrays that the Output page offers. */
#pragma once

#include <glib.h>
#include <kiln/result.h>

/* Of kiln_output, whose texts are the result's: its outputs, with structs before their fields, and
 * then one that stands for each input. A struct has no samples, and its fields have its mismatches.
 */
GArray *kiln_array_list_of(const kiln_result *result);

/* The one to show first: an output with mismatches, else the `earlier` one if that is an output. */
guint kiln_array_list_choose(const GArray *arrays, const kiln_result *result, guint earlier);
