/* Chosen rows of an output, beside the inputs at the same indices. The worker reads them from the
 * arrays that it holds, and sends them as a GVariant. */
#pragma once

#include "run/chunks.h"

#include <glib.h>

typedef struct {
    char **inputs; /* names; the output's own is among them when it was changed in place */
    size_t input_count;
    kiln_element *rows;
    size_t row_count;
    kiln_value *input_values; /* `input_count` for each row */
} kiln_table;

void kiln_table_free(kiln_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_table, kiln_table_free)

/* The indices of every Nth element, or for 0 of the output's samples: at most `most` size_t.
 * `is_cut` says whether there are more. */
GArray *kiln_table_choose(const kiln_result *result, const kiln_output *output, size_t every,
                          size_t most, bool *is_cut);

typedef struct {
    const char *array;     /* any of the run's */
    const size_t *indices; /* ascending */
    size_t count;
    /* With the inputs of other lengths too, which have no value past their end. An array of structs
     * then has a row for each struct, and its fields in the place of inputs. */
    bool is_wide;
} kiln_table_request;

/* The front end's side. */
GBytes *kiln_table_ask(const kiln_table_request *request);
kiln_table *kiln_table_from_reply(const void *reply, size_t length);

/* The worker's side. */
GBytes *kiln_table_answer(const kiln_live_run *run, const void *request, size_t length,
                          kiln_error *error);

/* How many indices an output has: its elements times their components. */
size_t kiln_output_length(const kiln_result *result, const kiln_output *output);
