/* Single numbers, kept exact: a double cannot hold every long. */
#pragma once

#include "model/type.h"

/* Element `index` of a dense array. */
kiln_value kiln_value_load(kiln_scalar scalar, const void *data, size_t index);
/* False when the value does not fit; a fraction does not fit an integer. */
bool kiln_value_store(kiln_value value, kiln_scalar scalar, void *data, size_t index);

/* Reads a decimal number, "nan" or "inf" at `text`. Returns its end, or `text` without one. */
const char *kiln_value_read(const char *text, kiln_value *value);

/* NaN for KILN_VALUE_NONE. */
double kiln_value_number(kiln_value value);
/* Digits enough to read back the same value; "" for KILN_VALUE_NONE. */
kiln_label kiln_value_format(kiln_value value);
