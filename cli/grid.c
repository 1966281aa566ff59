#include "cli/grid.h"

#include "cli/terminal.h"

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

static void append_cell(GString *line, const char *text, size_t width, bool align_right)
{
    if (!align_right)
        g_string_append(line, text);
    for (size_t i = width_of(text); i < width; i++)
        g_string_append_c(line, ' ');
    if (align_right)
        g_string_append(line, text);
    g_string_append(line, width ? "  " : "");
}

void grid_print(const kiln_grid *self, const char *indent)
{
    grid_print_to(stdout, self, indent);
}

void grid_print_to(FILE *stream, const kiln_grid *self, const char *indent)
{
    const guint rows = kiln_grid_rows(self), columns = kiln_grid_columns(self);
    g_autofree size_t *widths = g_new0(size_t, columns);
    for (guint row = 0; row < rows; row++)
        for (guint i = 0; i < columns; i++)
            widths[i] = MAX(widths[i], width_of(kiln_grid_cell(self, row, i)));
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint row = self->has_header ? 0 : 1; row < rows && !terminal_interrupted(); row++) {
        g_string_assign(line, indent);
        for (guint i = 0; i < columns; i++)
            append_cell(line, kiln_grid_cell(self, row, i), widths[i],
                        kiln_grid_aligns_right(self, i));
        terminal_print(stream, row == 0 ? STYLE_BOLD : STYLE_PLAIN, "%s\n", g_strchomp(line->str));
    }
}
