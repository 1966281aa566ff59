/* Where an experiment's files come from: this machine's disk, or bytes that a front end sent. All
 * that a run reads goes through here, so a worker needs no file of the user's. */
#pragma once

#include "base/pool.h"
#include "model/data.h"

typedef enum {
    KILN_ENTRY_NONE, /* also what is neither of the others */
    KILN_ENTRY_FILE,
    KILN_ENTRY_FOLDER,
} kiln_entry_kind;

typedef struct {
    kiln_entry_kind kind;
    const char *identity; /* the absolute path without links, which every way to it shares */
} kiln_entry;

typedef struct kiln_files kiln_files;

/* A relative path starts from the user's current folder. */
struct kiln_files {
    kiln_entry (*find)(const kiln_files *self, kiln_pool *pool, const char *path);
    /* As kiln_file_read(). */
    void *(*read)(const kiln_files *self, const char *path, size_t largest, size_t *size,
                  kiln_error *error);
    /* The file as elements of `type`. Its messages name the file. */
    bool (*load)(const kiln_files *self, const char *path, kiln_type type, kiln_data *data,
                 kiln_error *error);
    /* False for a file that names no type of number, or that `load` would refuse. May be NULL. */
    bool (*describe)(const kiln_files *self, const char *path, kiln_data_form *form);
};

/* It loads only raw bytes. */
extern const kiln_files kiln_disk_files;
