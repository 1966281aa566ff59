/* What the formats share in making structs from named numbers. */
#pragma once

#include "model/layout.h"
#include "workbench/data/codec.h"

#define KILN_CAVEAT_SPARE_FIELDS "it has fields that the struct lacks, and those were left out."

/* Zeroed pages for `count` structs. `has_field` is copied, with a flag for each leaf. */
bool kiln_structs_new(const char *name, const kiln_layout *layout, size_t count,
                      const bool *has_field, kiln_data *data, kiln_error *error);

/* Sets one component of a leaf, counted over all the structs. */
bool kiln_structs_put(const char *name, const kiln_data *data, const kiln_leaf *leaf, size_t index,
                      kiln_value value, kiln_error *error);

/* The number that starts at any address. */
kiln_value kiln_structs_number(const char *at, kiln_scalar scalar, bool is_swapped);

/* Adds " The struct has …", with each field's type. */
void kiln_structs_list_fields(const kiln_layout *layout, kiln_error *error);

/* For a type that has fields. */
kiln_decode_fn kiln_npy_decode_structs, kiln_csv_decode_structs;
kiln_encode_fn kiln_npy_encode_structs, kiln_csv_encode_structs;

/* The dtype of records that are the device's very bytes; NULL where NumPy has none. */
const char *kiln_npy_struct_dtype(kiln_pool *pool, kiln_type type);

static inline kiln_type kiln_structs_as_bytes(kiln_type type)
{
    type.layout = NULL;
    return type;
}
