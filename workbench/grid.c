#include "workbench/grid.h"

grid *grid_new(void)
{
    const grid self = {g_array_new(FALSE, FALSE, sizeof(bool)), g_ptr_array_new(),
                       g_array_new(FALSE, TRUE, sizeof(bool)), g_string_chunk_new(65536), false};
    return g_memdup2(&self, sizeof self);
}

void grid_free(grid *self)
{
    g_array_unref(self->aligns_right);
    g_ptr_array_unref(self->cells);
    g_array_unref(self->faults);
    g_string_chunk_free(self->texts);
    g_free(self);
}

void grid_add_column(grid *self, const char *title, bool align_right)
{
    g_array_append_val(self->aligns_right, align_right);
    self->has_header |= *title != '\0';
    grid_add(self, title);
}

void grid_add(grid *self, const char *text)
{
    g_ptr_array_add(self->cells, g_string_chunk_insert(self->texts, text));
}

void grid_mark_fault(grid *self)
{
    const guint row = (self->cells->len - 1) / grid_columns(self);
    g_array_set_size(self->faults, row + 1);
    g_array_index(self->faults, bool, row) = true;
}

bool grid_is_fault(const grid *self, guint row)
{
    return row < self->faults->len && g_array_index(self->faults, bool, row);
}
