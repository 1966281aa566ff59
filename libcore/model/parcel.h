/* Arrays that reach an experiment in memory: lent by a program, or returned by a function. A
 * setting names one as it would a file, by "@" and its label, so all that reads files reads these.
 */
#pragma once

#include "model/files.h"

typedef struct {
    const char *label; /* for messages too */
    const void *bytes;
    size_t size;
    void *pages; /* what its holder frees; NULL for bytes that are borrowed */
    /* NULL for bytes as they lie on the device. When data->pages comes back NULL, the values lie
     * inside `bytes`. */
    bool (*decode)(const char *label, const void *bytes, size_t size, kiln_type type,
                   kiln_data *data, kiln_error *error);
    bool (*describe)(const void *bytes, size_t size, kiln_data_form *form); /* may be NULL */
} kiln_parcel;

typedef struct {
    kiln_parcel *items;
    size_t count;
} kiln_parcels;

/* Copies the label, and replaces a parcel that has it. Takes over the pages, even on failure. */
bool kiln_parcels_put(kiln_parcels *parcels, kiln_parcel parcel, kiln_error *error);
/* `copy` borrows the bytes. False without memory. */
bool kiln_parcels_lend(const kiln_parcels *parcels, kiln_parcels *copy);
void kiln_parcels_clear(kiln_parcels *parcels);
/* The one that a setting's value names, if any. `value` may be NULL. */
const kiln_parcel *kiln_parcels_named(const kiln_parcels *parcels, const char *value);

/* Loads and describes the parcels, in front of other files. */
typedef struct {
    kiln_files files;
    const kiln_parcels *parcels;
    const kiln_files *others;
} kiln_parcel_files;

kiln_parcel_files kiln_parcel_files_make(const kiln_parcels *parcels, const kiln_files *others);
