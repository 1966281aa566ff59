/* A grid as aligned columns of text. */
#pragma once

#include "workbench/grid.h"

#include <stdio.h>

void grid_print(const kiln_grid *self, const char *indent);
void grid_print_to(FILE *stream, const kiln_grid *self, const char *indent);
