/* Some rows of an output, beside their inputs and expected values. A click on one, or Enter,
 * activates "win.trace-element". */
#pragma once

#include "workbench/digest/table.h"

#include <adwaita.h>

#define KILN_TYPE_OUTPUT_TABLE (kiln_output_table_get_type())
G_DECLARE_FINAL_TYPE(KilnOutputTable, kiln_output_table, KILN, OUTPUT_TABLE, AdwBin)

/* Keeps none of them. An array that is no output of the result is shown alone. */
void kiln_output_table_show(KilnOutputTable *self, const kiln_result *result,
                            const kiln_output *output, const kiln_table *table);
void kiln_output_table_clear(KilnOutputTable *self);

/* With tabs between the cells. */
char *kiln_output_table_dup_text(KilnOutputTable *self);
