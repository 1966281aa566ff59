/* Reading keys and their values. */
#pragma once

#include "model/key_table.h"

#include <kiln/error.h>

typedef enum {
    KILN_TRANSFER_AUTO,
    KILN_TRANSFER_COPY,
    KILN_TRANSFER_PINNED,
    KILN_TRANSFER_MAP,
} kiln_transfer;

/* Splits "arg.x" into its key, in either case, and its name, which is NULL or lasts as
 * long as `text`. */
bool kiln_key_parse(const char *text, kiln_key *key, const char **name, kiln_error *error);

/* Checks a value's form. `number` gets a number, a kiln_transfer or a kiln_status, as suits. */
bool kiln_key_read(kiln_key key, const char *value, double *number, kiln_error *error);

const char *kiln_transfer_name(kiln_transfer transfer);
