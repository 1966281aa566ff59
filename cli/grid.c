#include "cli/grid.h"

#include "cli/terminal.h"

typedef struct {
    size_t width;
    bool align_right;
} column;

struct grid {
    GArray *columns;
    GPtrArray *cells; /* the titles first */
    GStringChunk *texts;
    bool has_header;
};

grid *grid_new(void)
{
    const grid self = {g_array_new(FALSE, FALSE, sizeof(column)), g_ptr_array_new(),
                       g_string_chunk_new(65536), false};
    return g_memdup2(&self, sizeof self);
}

void grid_free(grid *self)
{
    g_array_unref(self->columns);
    g_ptr_array_unref(self->cells);
    g_string_chunk_free(self->texts);
    g_free(self);
}

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

void grid_add_column(grid *self, const char *title, bool align_right)
{
    const column added = {0, align_right};
    g_array_append_val(self->columns, added);
    self->has_header |= *title != '\0';
    grid_add(self, title);
}

void grid_add(grid *self, const char *text)
{
    column *owner = &g_array_index(self->columns, column, self->cells->len % self->columns->len);
    owner->width = MAX(owner->width, width_of(text));
    g_ptr_array_add(self->cells, g_string_chunk_insert(self->texts, text));
}

static void append_cell(GString *line, const char *text, const column *shape)
{
    if (!shape->align_right)
        g_string_append(line, text);
    for (size_t i = width_of(text); i < shape->width; i++)
        g_string_append_c(line, ' ');
    if (shape->align_right)
        g_string_append(line, text);
    g_string_append(line, shape->width ? "  " : "");
}

void grid_print(const grid *self, const char *indent)
{
    const guint count = self->columns->len;
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint first = self->has_header ? 0 : count;
         first + count <= self->cells->len && !terminal_interrupted(); first += count) {
        g_string_assign(line, indent);
        for (guint i = 0; i < count; i++)
            append_cell(line, self->cells->pdata[first + i],
                        &g_array_index(self->columns, column, i));
        terminal_print(stdout, first == 0 ? STYLE_BOLD : STYLE_PLAIN, "%s\n",
                       g_strchomp(line->str));
    }
}
