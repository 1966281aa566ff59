#include "model/parcel.h"

#include "base/error.h"
#include "base/host.h"

#include <stdlib.h>
#include <string.h>

static kiln_parcel *find(const kiln_parcels *parcels, const char *label)
{
    for (size_t i = 0; i < parcels->count; i++)
        if (strcmp(parcels->items[i].label, label) == 0)
            return &parcels->items[i];
    return NULL;
}

static void release(const kiln_parcel *parcel)
{
    free((char *)parcel->label);
    kiln_pages_free(parcel->pages);
}

bool kiln_parcels_put(kiln_parcels *parcels, kiln_parcel parcel, kiln_error *error)
{
    kiln_parcel *items = realloc(parcels->items, (parcels->count + 1) * sizeof *items);
    if (items)
        parcels->items = items;
    if (!(parcel.label = strdup(parcel.label)) || !items) {
        release(&parcel);
        return kiln_fail_memory(error);
    }
    kiln_parcel *place = find(parcels, parcel.label);
    if (place)
        release(place);
    *(place ? place : &items[parcels->count++]) = parcel;
    return true;
}

bool kiln_parcels_lend(const kiln_parcels *parcels, kiln_parcels *copy)
{
    for (size_t i = 0; i < parcels->count; i++) {
        kiln_parcel parcel = parcels->items[i];
        parcel.pages = NULL;
        if (!kiln_parcels_put(copy, parcel, NULL))
            return false;
    }
    return true;
}

void kiln_parcels_clear(kiln_parcels *parcels)
{
    for (size_t i = 0; i < parcels->count; i++)
        release(&parcels->items[i]);
    free(parcels->items);
    *parcels = (kiln_parcels){0};
}

const kiln_parcel *kiln_parcels_named(const kiln_parcels *parcels, const char *value)
{
    return value && *value == '@' ? find(parcels, value + 1) : NULL;
}

static kiln_entry find_file(const kiln_files *files, kiln_pool *pool, const char *path)
{
    const kiln_files *others = ((const kiln_parcel_files *)files)->others;
    return others->find(others, pool, path);
}

static void *read_file(const kiln_files *files, const char *path, size_t largest, size_t *size,
                       kiln_error *error)
{
    const kiln_files *others = ((const kiln_parcel_files *)files)->others;
    return others->read(others, path, largest, size, error);
}

static bool load(const kiln_files *files, const char *path, kiln_type type, kiln_data *data,
                 kiln_error *error)
{
    const kiln_parcel_files *self = (const kiln_parcel_files *)files;
    const kiln_parcel *parcel = find(self->parcels, path);
    if (!parcel)
        return self->others->load(self->others, path, type, data, error);
    if (parcel->decode)
        return parcel->decode(path, parcel->bytes, parcel->size, type, data, error);
    char *copy = kiln_pages_new(parcel->size + 1, error);
    return copy && kiln_data_take_raw(path, memcpy(copy, parcel->bytes, parcel->size), parcel->size,
                                      type, data, error);
}

static bool describe(const kiln_files *files, const char *path, kiln_data_form *form)
{
    const kiln_parcel_files *self = (const kiln_parcel_files *)files;
    const kiln_parcel *parcel = find(self->parcels, path);
    if (parcel)
        return parcel->describe && parcel->describe(parcel->bytes, parcel->size, form);
    return self->others && self->others->describe &&
           self->others->describe(self->others, path, form);
}

kiln_parcel_files kiln_parcel_files_make(const kiln_parcels *parcels, const kiln_files *others)
{
    return (kiln_parcel_files){{find_file, read_file, load, describe}, parcels, others};
}
