/* One row of the Output table, and what its cells say. */
#pragma once

#include "gui/results/column.h"
#include "model/result.h"
#include "workbench/digest/table.h"

#define KILN_TYPE_OUTPUT_ROW (kiln_output_row_get_type())
G_DECLARE_FINAL_TYPE(KilnOutputRow, kiln_output_row, KILN, OUTPUT_ROW, GObject)

/* Input k is column KILN_OUTPUT_INPUTS + k. */
typedef enum {
    KILN_OUTPUT_INDEX,
    KILN_OUTPUT_PIXEL,
    KILN_OUTPUT_VALUE,
    KILN_OUTPUT_EXPECTED,
    KILN_OUTPUT_CHECK,
    KILN_OUTPUT_TRACE,
    KILN_OUTPUT_INPUTS,
} KilnOutputColumn;

/* Copies that row of the table. In a run that `is_undecided`, a mismatch is not called wrong.
 * `image` is NULL for any other array. */
KilnOutputRow *kiln_output_row_new(const kiln_table *table, size_t position, bool is_undecided,
                                   const kiln_parameter_facts *image);

size_t kiln_output_row_get_index(KilnOutputRow *self);
/* "out[5] is 3, and should be 4." A part of an element is named as in a kernel: "out[1].s1". */
char *kiln_output_row_describe(KilnOutputRow *self, const char *array, size_t components);

/* A KilnCellReader. */
KilnCell kiln_output_row_read(void *row, int column);
