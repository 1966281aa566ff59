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
} kiln_grid;

kiln_grid *kiln_grid_new(void);
void kiln_grid_free(kiln_grid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_grid, kiln_grid_free)

/* All columns come first. When every title is empty, there is no header. */
void kiln_grid_add_column(kiln_grid *self, const char *title, bool align_right);
/* Cells fill the rows from left to right. */
void kiln_grid_add(kiln_grid *self, const char *text);
/* A label and a value after it, over and over, in a grid of just those two columns. */
void kiln_grid_add_pairs(kiln_grid *self, char *const *texts);
/* For the row that the last cell went into. */
void kiln_grid_mark_fault(kiln_grid *self);

bool kiln_grid_is_fault(const kiln_grid *self, guint row);

static inline guint kiln_grid_columns(const kiln_grid *self)
{
    return self->aligns_right->len;
}

/* With the titles' row. */
static inline guint kiln_grid_rows(const kiln_grid *self)
{
    return self->cells->len / kiln_grid_columns(self);
}

static inline const char *kiln_grid_cell(const kiln_grid *self, guint row, guint column)
{
    return self->cells->pdata[row * kiln_grid_columns(self) + column];
}

static inline bool kiln_grid_aligns_right(const kiln_grid *self, guint column)
{
    return g_array_index(self->aligns_right, bool, column);
}
