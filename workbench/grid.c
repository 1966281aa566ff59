#include "workbench/grid.h"

kiln_grid *kiln_grid_new(void)
{
    const kiln_grid self = {g_array_new(FALSE, FALSE, sizeof(bool)), g_ptr_array_new(),
                            g_array_new(FALSE, TRUE, sizeof(bool)), g_string_chunk_new(65536),
                            false};
    return g_memdup2(&self, sizeof self);
}

void kiln_grid_free(kiln_grid *self)
{
    g_array_unref(self->aligns_right);
    g_ptr_array_unref(self->cells);
    g_array_unref(self->faults);
    g_string_chunk_free(self->texts);
    g_free(self);
}

void kiln_grid_add_column(kiln_grid *self, const char *title, bool align_right)
{
    g_array_append_val(self->aligns_right, align_right);
    self->has_header |= *title != '\0';
    kiln_grid_add(self, title);
}

void kiln_grid_add(kiln_grid *self, const char *text)
{
    g_ptr_array_add(self->cells, g_string_chunk_insert(self->texts, text));
}

void kiln_grid_add_pairs(kiln_grid *self, char *const *texts)
{
    while (kiln_grid_columns(self) < 2)
        kiln_grid_add_column(self, "", false);
    for (; *texts; texts++)
        kiln_grid_add(self, *texts);
}

void kiln_grid_mark_fault(kiln_grid *self)
{
    const guint row = (self->cells->len - 1) / kiln_grid_columns(self);
    g_array_set_size(self->faults, row + 1);
    g_array_index(self->faults, bool, row) = true;
}

bool kiln_grid_is_fault(const kiln_grid *self, guint row)
{
    return row < self->faults->len && g_array_index(self->faults, bool, row);
}
