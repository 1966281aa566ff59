/* What the formats of data files share. They work on bytes in memory, and take a file's `name`
 * only for their messages. */
#pragma once

#include "model/data.h"

#include <glib.h>

/* `bytes` need no terminator or alignment. When data->pages comes back NULL, the values lie inside
 * `bytes`. After a failure there is nothing to release. */
typedef bool kiln_decode_fn(const char *name, const void *bytes, size_t size, kiln_type type,
                            kiln_data *data, kiln_error *error);
/* NULL after a failure. */
typedef GBytes *kiln_encode_fn(const char *name, kiln_type type, const kiln_data *data,
                               kiln_error *error);

/* As kiln_files.describe, from the start of a file. */
typedef bool kiln_describe_fn(const void *head, size_t size, kiln_data_form *form);

kiln_describe_fn kiln_npy_describe, kiln_png_describe;
kiln_decode_fn kiln_npy_decode, kiln_csv_decode, kiln_png_decode;
kiln_encode_fn kiln_npy_encode, kiln_csv_encode, kiln_png_encode;
/* Whether kiln_png_encode() takes `count` elements, in rows of `columns` or in one. */
bool kiln_png_check_size(const char *name, kiln_type type, size_t count, size_t columns,
                         kiln_error *error);

/* Pages for `count` items of `size` bytes, if that much memory is free. */
void *kiln_codec_pages(const char *name, size_t count, size_t size, kiln_error *error);
/* The first `size` bytes of `pages`, which it takes over. */
GBytes *kiln_codec_bytes(void *pages, size_t size);
/* The start of a file's text as valid UTF-8, to quote in a message. */
kiln_label kiln_codec_excerpt(const char *text, size_t length);
