/* The worker's reading of a table from the arrays that it holds. */
#pragma once

#include "workbench/digest/table.h"

kiln_table *kiln_table_gather(const kiln_live_run *run, const kiln_table_request *request,
                              kiln_error *error);
