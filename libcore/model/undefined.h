/* Functions that a source declares and calls but never defines. Linkers name them each in their own
 * words and without a line, and Oclgrind not at all. */
#pragma once

#include "model/source.h"

#include <kiln/result.h>

/* Finds one that a failed build's `log` names, or else one with no body in the text. `found` gets
 * its declaration, with the name as its text. */
bool kiln_find_undefined(kiln_pool *pool, const kiln_source *source, const char *log,
                         kiln_diagnostic *found);
