/* Whether a buffer's settings were written for bytes, as all were before buffers had types. */
#pragma once

#include "plan/byte_survey.h"

/* The path of a file that it is given or expected to hold, with numbers wider than a byte. NULL
 * when it has none. */
const char *kiln_buffer_typed_file(const kiln_draft *draft, const kiln_buffer_uses *uses,
                                   kiln_scalar *scalar);

/* Given the type that it would have otherwise. */
kiln_sign kiln_buffer_sign(const kiln_draft *draft, const kiln_buffer_uses *uses);
