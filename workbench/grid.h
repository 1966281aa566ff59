/* A table of texts, for the terminal to align and for a report to mark up. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GArray *aligns_right; /* a bool for each column */
    GPtrArray *cells;     /* row by row; row 0 holds the titles */
    GArray *faults;       /* a bool for each row, up to the last that tells of a fault */
    GStringChunk *texts;
    bool has_header;
} grid;

grid *grid_new(void);
void grid_free(grid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(grid, grid_free)

/* All columns come first. When every title is empty, there is no header. */
void grid_add_column(grid *self, const char *title, bool align_right);
/* Cells fill the rows from left to right. */
void grid_add(grid *self, const char *text);
/* For the row that the last cell went into. */
void grid_mark_fault(grid *self);

bool grid_is_fault(const grid *self, guint row);

static inline guint grid_columns(const grid *self)
{
    return self->aligns_right->len;
}

/* With the titles' row. */
static inline guint grid_rows(const grid *self)
{
    return self->cells->len / grid_columns(self);
}

static inline const char *grid_cell(const grid *self, guint row, guint column)
{
    return self->cells->pdata[row * grid_columns(self) + column];
}

static inline bool grid_aligns_right(const grid *self, guint column)
{
    return g_array_index(self->aligns_right, bool, column);
}
