/* A grid as aligned columns of text. */
#pragma once

#include "workbench/grid.h"

void grid_print(const kiln_grid *self, const char *indent);
