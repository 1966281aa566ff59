/* The spool's shots, and their arrays as files. Equal data are hard links to one file. */
#pragma once

#include "workbench/layer/spool.h"

#include <glib.h>
#include <kiln/error.h>

typedef struct kiln_shots kiln_shots;

kiln_shots *kiln_shots_new(kiln_ledger *ledger);
void kiln_shots_free(kiln_shots *self);

/* Drops the precautions that ended, joins equal arrays, and gives the room back to the ledger. */
void kiln_shots_tidy(kiln_shots *self);

/* They are numbered from 1, up to the ledger's count. NULL for one whose inputs are not there. */
const kiln_shot *kiln_shots_get(kiln_shots *self, size_t number);

typedef struct {
    size_t shot;
    size_t array;
    kiln_shot_moment moment;
} kiln_blob;

bool kiln_shots_array_changed(const kiln_shots *self, size_t shot, size_t array);

/* A part of a blob, after a file's header. Each `stride` bytes give their first `kept`. */
typedef struct {
    kiln_blob blob;
    size_t offset;
    size_t count;
    size_t stride;
    size_t kept;
    GString *header; /* of a .npy file, which may be lengthened; or empty */
} kiln_blob_part;

bool kiln_shots_write(kiln_shots *self, kiln_blob_part part, const char *path, kiln_error *error);
