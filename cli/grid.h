/* Aligned columns of text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct grid grid;

grid *grid_new(void);
void grid_free(grid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(grid, grid_free)

/* All columns come first. When every title is empty, no header is printed. */
void grid_add_column(grid *self, const char *title, bool align_right);
/* Cells fill the rows from left to right. */
void grid_add(grid *self, const char *text);

void grid_print(const grid *self, const char *indent);
