/* A table's rows as structs: by the headings of its columns, else in their order. */
#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "model/value.h"
#include "workbench/data/csv.h"
#include "workbench/data/structs.h"

typedef struct {
    const char *name;
    const kiln_layout *layout;
    kiln_csv_cells cells;
    size_t width;
    size_t *columns; /* for each of the struct's numbers; counted from 1, and 0 without one */
    size_t found;
    kiln_span stranger; /* the first heading that names none */
} matching;

/* Of a heading whose name is the leaf's, given what follows that: nothing, [2] or .z. A unit in
 * brackets may come after a space. */
static size_t component_of(const kiln_leaf *leaf, const char *rest)
{
    if (leaf->type.components == 1)
        return !*rest || g_str_has_prefix(rest, " (") || g_str_has_prefix(rest, " [") ? 0
                                                                                      : SIZE_MAX;
    if ((rest[0] == '.' || rest[0] == '_') && rest[1] && !rest[2] && strchr("xyzw", rest[1]))
        return rest[1] == 'w' ? 3 : (size_t)(rest[1] - 'x');
    char *end = NULL;
    const size_t index = rest[0] == '[' ? g_ascii_strtoull(rest + 1, &end, 10) : 0;
    return end && *end == ']' ? index : SIZE_MAX;
}

/* Among the struct's numbers; SIZE_MAX for none. */
static size_t number_named(const kiln_layout *layout, const char *heading,
                           int (*compare)(const char *, const char *, size_t))
{
    size_t first = 0;
    for (const kiln_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count;
         first += leaf++->type.components) {
        const size_t length = strlen(leaf->name);
        if (compare(heading, leaf->name, length) == 0 &&
            component_of(leaf, heading + length) < leaf->type.components)
            return first + component_of(leaf, heading + length);
    }
    return SIZE_MAX;
}

/* numpy.savetxt() writes it as a comment. */
static kiln_span find_header(const kiln_csv_cells *cells)
{
    kiln_csv_rows rows = {.rest = cells->text, .comment = {cells->text.start, cells->text.start}};
    while (rows.line + 1 < cells->layout.first.line)
        kiln_csv_next_line(&rows);
    rows.comment.start += kiln_span_prefix(rows.comment, "#");
    return cells->layout.heading.line ? cells->layout.heading.row : rows.comment;
}

static bool match_heading(matching *self, kiln_span cell, size_t column, kiln_error *error)
{
    g_autofree char *heading = g_strndup(cell.start, kiln_span_length(cell));
    size_t number = number_named(self->layout, heading, strncmp);
    if (number == SIZE_MAX)
        number = number_named(self->layout, heading, g_ascii_strncasecmp);
    if (number == SIZE_MAX) {
        self->stranger = self->stranger.start ? self->stranger : cell;
        return true;
    }
    if (self->columns[number])
        return kiln_refuse(error, "%s has two columns for “%s”.", self->name,
                           kiln_codec_excerpt(heading, strlen(heading)).text);
    self->columns[number] = column + 1;
    self->found++;
    return true;
}

/* A header may lack a cell for the rows' labels, or name columns that are empty. */
static bool match(matching *self, kiln_error *error)
{
    const kiln_csv_layout *table = &self->cells.layout;
    kiln_span header = find_header(&self->cells);
    const char separator =
        (char)(table->extent.width > 1 ? table->separator : kiln_csv_separator(header));
    const kiln_csv_extent extent = kiln_csv_measure(header, separator);
    if (extent.width < self->width)
        return true;
    const size_t end =
        MIN(extent.indent + extent.width, table->extent.indent + table->extent.width);
    kiln_span cell;
    for (size_t i = 0; i < end && kiln_csv_next_cell(&header, separator, &cell); i++)
        if (i + self->width >= end && !match_heading(self, cell, i + self->width - end, error))
            return false;
    return true;
}

/* A field may be left out, but not in part, nor beside a heading that may be its misspelling. */
static bool check_fields(const matching *self, bool *has_field, kiln_error *error)
{
    const size_t *columns = self->columns;
    for (size_t i = 0; i < self->layout->leaf_count; i++) {
        const kiln_leaf *leaf = &self->layout->leaves[i];
        for (size_t k = 0; k < leaf->type.components; k++)
            has_field[i] |= columns[k] > 0;
        for (size_t k = 0; k < leaf->type.components; k++, columns++) {
            if (*columns || (!has_field[i] && !self->stranger.start))
                continue;
            g_autofree char *heading = kiln_csv_heading_for(leaf, k);
            (void)kiln_refuse(error, "%s has no column “%s”.", self->name, heading);
            if (self->stranger.start)
                kiln_error_append(
                    error, " Its “%s” is no field.",
                    kiln_codec_excerpt(self->stranger.start, kiln_span_length(self->stranger))
                        .text);
            return false;
        }
    }
    return true;
}

static bool copy_row(const matching *self, size_t row, const kiln_data *data, kiln_error *error)
{
    const size_t *column = self->columns;
    for (size_t i = 0; i < self->layout->leaf_count; i++) {
        const kiln_leaf *leaf = &self->layout->leaves[i];
        for (size_t k = 0; k < leaf->type.components; k++, column++)
            if (*column &&
                !kiln_structs_put(self->name, data, leaf, row * leaf->type.components + k,
                                  self->cells.values[row * self->width + *column - 1], error))
                return false;
    }
    return true;
}

static bool convert(matching *self, kiln_data *data, kiln_error *error)
{
    const char *caveat =
        self->stranger.start ? KILN_CAVEAT_SPARE_FIELDS : self->cells.layout.caveat;
    if (self->found == 0 && self->stranger.start)
        caveat = "its headings name no field of the struct, so its columns were taken in order.";
    for (size_t k = 0; self->found == 0 && k < self->width; k++)
        self->columns[k] = k + 1;
    bool has_field[KILN_MAX_FIELDS] = {false};
    const size_t rows = self->cells.count / MAX(self->width, 1);
    kiln_data made = {0};
    bool ok = check_fields(self, has_field, error) &&
              kiln_structs_new(self->name, self->layout, rows, has_field, &made, error);
    for (size_t row = 0; ok && row < rows; row++)
        ok = copy_row(self, row, &made, error);
    made.caveat = caveat;
    if (ok)
        *data = made;
    else
        kiln_pages_free(made.pages);
    return ok;
}

static bool read_bytes(const matching *self, const void *bytes, size_t size, kiln_type type,
                       kiln_data *data, kiln_error *error)
{
    if (kiln_csv_decode(self->name, bytes, size, kiln_structs_as_bytes(type), data, NULL)) {
        data->caveat =
            "it has no column for each of the struct's numbers, so it was read as bytes.";
        return true;
    }
    (void)kiln_refuse(error, "%s has %zu column%s, and no header that names fields.", self->name,
                      self->width, kiln_plural(self->width));
    kiln_structs_list_fields(self->layout, error);
    return false;
}

bool kiln_csv_decode_structs(const char *name, const void *bytes, size_t size, kiln_type type,
                             kiln_data *data, kiln_error *error)
{
    const size_t numbers = type.layout->numbers;
    g_autofree size_t *columns = g_new0(size_t, numbers);
    matching self = {name, type.layout, .columns = columns};
    if (!kiln_csv_read_cells(name, bytes, size, (kiln_type){KILN_DOUBLE, numbers, .is_list = true},
                             &self.cells, error))
        return false;
    self.width = self.cells.layout.extent.width - self.cells.layout.labels;
    const bool ok =
        match(&self, error) && (self.found > 0 || self.width == numbers
                                    ? convert(&self, data, error)
                                    : read_bytes(&self, bytes, size, type, data, error));
    kiln_pages_free(self.cells.values);
    return ok;
}
