/* Random arrays, and the properties of any reader of data files. */
#pragma once

#include "model/data.h"
#include "workbench/data/codec.h"

/* Any values of the type but NaN, whose bits no text keeps. Release them with g_free(). */
void *random_values(kiln_scalar scalar, size_t count);

/* With printf() alone, in digits enough to read back the same value. */
void append_value(GString *text, kiln_scalar scalar, const void *values, size_t index);

typedef struct {
    const char *name;
    kiln_decode_fn *decode;
    kiln_encode_fn *encode;
} file_format;

/* What is read is a whole array, no larger than the file allows, that survives being saved. */
void check_data_file(const file_format *format, const char *bytes, size_t size, kiln_type type);

void assert_file_holds(const file_format *format, const char *bytes, size_t size, kiln_type type,
                       const kiln_data *wanted);
