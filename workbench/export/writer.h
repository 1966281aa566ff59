/* What the parts of an exported program share while they are written. */
#pragma once

#include "run/plan.h"
#include "workbench/export/bundle.h"
#include "workbench/export/c_text.h"

/* An array's variables. */
typedef struct {
    const kiln_array *array;
    const char *label; /* its name as an identifier */
    const char *count; /* of numbers: a vector has several, and a struct one for each byte */
    const char *bytes;
    const char *host; /* NULL for an array that only the device uses */
    const char *device;
} kiln_c_array;

typedef struct {
    const kiln_plan *plan;
    GArray *bundle;
    GString *body; /* of main() */
    GHashTable *names;
    kiln_pool pool;
    kiln_c_array *arrays; /* those that the steps use */
    size_t array_count;
    GString *releases; /* the last step's lines */
    unsigned step_number;
} kiln_c_writer;

/* Keeps a text of GLib's until the writer ends. */
const char *kiln_c_keep(kiln_c_writer *writer, char *text);
/* A new variable: `name` as an identifier between the affixes, numbered if that is taken. With an
 * affix, no name is a keyword or a macro. */
const char *kiln_c_declare(kiln_c_writer *writer, const char *prefix, const char *name,
                           const char *suffix);
/* Starts the next numbered step. */
void kiln_c_step(kiln_c_writer *writer, const char *text);
/* Has the last step call `function` on `variable`, before all that was made earlier. */
void kiln_c_release(kiln_c_writer *writer, const char *function, const char *variable);
/* "1, 2, 3" */
const char *kiln_c_literals(kiln_c_writer *writer, kiln_scalar scalar, const void *values,
                            size_t count);

/* arrays.c */
void kiln_c_name_arrays(kiln_c_writer *writer);
const kiln_c_array *kiln_c_find_array(const kiln_c_writer *writer, const kiln_array *array);
/* "h_x[i]", or what takes its place where vectors are padded. */
const char *kiln_c_element(kiln_c_writer *writer, const kiln_c_array *names, const char *index);
bool kiln_c_write_host_arrays(kiln_c_writer *writer, kiln_error *error);
void kiln_c_write_device_arrays(kiln_c_writer *writer);
void kiln_c_write_outputs(kiln_c_writer *writer);

/* inputs.c. Refuses a formula that a run would refuse. */
bool kiln_c_write_contents(kiln_c_writer *writer, const kiln_c_array *names, kiln_error *error);

/* launches.c */
void kiln_c_write_launches(kiln_c_writer *writer);
