/* Looking at a finished run's arrays. Indices count components, and must ascend. */
#pragma once

#include "model/type.h"

#include <kiln/result.h>

typedef struct {
    kiln_type type;
    size_t count;   /* elements */
    size_t columns; /* 0 unless it is 2-D */
    bool is_input;  /* it had contents before the run */
} kiln_array_info;

/* Fails for an unknown name, and when the result holds no arrays. */
bool kiln_view_describe(const kiln_result *result, const char *array, kiln_array_info *info,
                        kiln_error *error);

/* Completes each element from its index: the value after the run, and the expected one. */
bool kiln_view_elements(const kiln_result *result, const char *array, kiln_element *elements,
                        size_t count, kiln_error *error);

/* The value before the run; KILN_VALUE_NONE past the array's end, and in a pure output. */
kiln_value kiln_view_input(const kiln_result *result, const char *array, size_t index);

/* The memory that the result keeps on the device. */
size_t kiln_view_bytes(const kiln_result *result);
