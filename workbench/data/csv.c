/* Tables of numbers as text: .csv, .tsv and .txt. */
#include "workbench/data/csv.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "model/value.h"
#include "workbench/data/csv_number.h"
#include "workbench/data/structs.h"
#include "workbench/file.h"

#include <math.h>

enum {
    WIDEST_CELL = sizeof "-2.2250738585072014e-308, "
};

typedef struct {
    kiln_csv_layout layout;
    kiln_scalar scalar;
    void *values;
    size_t count;
    bool keeps_values; /* as kiln_value, whatever the scalar */
    kiln_span text;
} table;

static bool store(table *self, kiln_value value)
{
    if (!self->keeps_values)
        return kiln_value_store(value, self->scalar, self->values, self->count++);
    ((kiln_value *)self->values)[self->count++] = value;
    return true;
}

/* A 64-bit integer spelt with decimals or an exponent may have lost digits in a double. */
static bool may_be_rounded(kiln_value value, kiln_scalar scalar)
{
    return !kiln_scalar_is_real(scalar) && value.kind == KILN_VALUE_DOUBLE &&
           fabs(value.real) >= 0x1p53;
}

static bool read_cell(table *self, kiln_span cell, kiln_error *error)
{
    kiln_value value;
    const char mark = self->layout.decimal_mark;
    const bool is_number = kiln_csv_number(cell, mark, &value);
    const bool fits = is_number && value.kind != KILN_VALUE_NONE && store(self, value);
    if (fits && !may_be_rounded(value, self->scalar))
        return true;
    const kiln_label text = kiln_codec_excerpt(cell.start, kiln_span_length(cell));
    if (fits)
        return kiln_refuse(error, "%s does not fit the type %s, or needs all its digits written.",
                           text.text, kiln_scalar_name(self->scalar));
    if (is_number)
        return kiln_refuse(error, "%s does not fit the type %s.", text.text,
                           kiln_scalar_name(self->scalar));
    if (kiln_csv_is_number(cell))
        return kiln_refuse(error, "“%s” is among numbers with a decimal %s.", text.text,
                           mark == '.' ? "point" : "comma");
    return kiln_refuse(error, "“%s” is not a number.", text.text);
}

static bool read_row(table *self, kiln_span row, kiln_error *error)
{
    const kiln_csv_layout *layout = &self->layout;
    const kiln_csv_extent wanted = layout->extent;
    const kiln_csv_extent found = kiln_csv_measure(row, layout->separator);
    kiln_span cell;
    for (size_t index = 0; kiln_csv_next_cell(&row, layout->separator, &cell); index++) {
        const bool inside = index >= wanted.indent && index < wanted.indent + wanted.width;
        if (inside && cell.start == cell.end)
            return kiln_refuse(error, "column %zu is empty.", index + 1);
        if (inside && index < wanted.indent + layout->labels)
            continue;
        const bool is_word = !inside && cell.start < cell.end && !kiln_csv_is_number(cell);
        if ((inside || is_word) && !read_cell(self, cell, error))
            return false;
    }
    if (found.indent != wanted.indent)
        return kiln_refuse(error, "this row starts in column %zu, and line %zu in column %zu.",
                           found.indent + 1, layout->first.line, wanted.indent + 1);
    return found.width == wanted.width ||
           kiln_refuse(error, "this row has %zu number%s, and line %zu has %zu.", found.width,
                       kiln_plural(found.width), layout->first.line, wanted.width);
}

static bool read_rows(table *self, kiln_error *error)
{
    kiln_csv_rows rows = self->layout.first;
    do {
        if (!read_row(self, rows.row, error)) {
            kiln_error_prefix(error, "%s, line %zu: ", self->layout.name, rows.line);
            return false;
        }
    } while (kiln_csv_next_row(&rows));
    return true;
}

static size_t count_rows(kiln_csv_rows rows)
{
    size_t count = 1;
    while (kiln_csv_next_row(&rows))
        count++;
    return count;
}

static bool find_columns(const table *self, kiln_type type, size_t *columns, kiln_error *error)
{
    const size_t width = self->layout.extent.width - self->layout.labels;
    const bool is_list = width == 1 || width == self->count;
    const size_t run = is_list ? self->count : width;
    if (run % type.components != 0)
        return kiln_refuse(error, "%s has %s number%s%s, and each %s takes %zu.", self->layout.name,
                           kiln_format_count(run).text, kiln_plural(run),
                           is_list ? "" : " in a row", kiln_type_name(type).text, type.components);
    *columns = is_list || width == type.components ? 0 : width / type.components;
    return true;
}

static bool read_table(const char *name, const void *bytes, size_t size, kiln_type type,
                       table *self, kiln_error *error)
{
    if (size == 0)
        return kiln_refuse(error, "%s is empty.", name);
    if (memchr(bytes, 0, size))
        return kiln_refuse(error, "%s is not UTF-8 text. Save it as “CSV UTF-8”.", name);
    self->text = (kiln_span){bytes, (const char *)bytes + size};
    self->text.start += kiln_span_prefix(self->text, "\uFEFF");
    if (!kiln_csv_layout_find(name, self->text, type, &self->layout, error))
        return false;

    /* A number and its separator take two bytes, which bounds a ragged file as well. */
    const size_t most = kiln_size_min(
        kiln_size_times(count_rows(self->layout.first), self->layout.extent.width), size / 2 + 1);
    self->values = kiln_codec_pages(
        name, most, self->keeps_values ? sizeof(kiln_value) : kiln_scalar_size(type.scalar), error);
    return self->values && read_rows(self, error);
}

bool kiln_csv_read_cells(const char *name, const void *bytes, size_t size, kiln_type type,
                         kiln_csv_cells *cells, kiln_error *error)
{
    table self = {.scalar = type.scalar, .keeps_values = true};
    if (!read_table(name, bytes, size, type, &self, error)) {
        kiln_pages_free(self.values);
        return false;
    }
    *cells = (kiln_csv_cells){self.layout, self.text, self.values, self.count};
    return true;
}

bool kiln_csv_decode(const char *name, const void *bytes, size_t size, kiln_type type,
                     kiln_data *data, kiln_error *error)
{
    if (kiln_type_field_count(type))
        return kiln_csv_decode_structs(name, bytes, size, type, data, error);
    table self = {.scalar = type.scalar};
    size_t columns = 0;
    if (!read_table(name, bytes, size, type, &self, error) ||
        !find_columns(&self, type, &columns, error)) {
        kiln_pages_free(self.values);
        return false;
    }
    *data =
        (kiln_data){self.values, self.count, columns, self.values, .caveat = self.layout.caveat};
    return true;
}

/* Returns the end of the row, before its line break. */
static char *write_row(char *text, kiln_scalar scalar, const kiln_data *data, size_t first,
                       size_t width, const char *separator)
{
    for (size_t k = 0; k < width; k++) {
        const kiln_label cell = kiln_value_format(kiln_value_load(scalar, data->values, first + k));
        text = stpcpy(stpcpy(text, k ? separator : ""), cell.text);
    }
    return text;
}

/* "0,+1,2" is no header, and "1 +234" is not one number. Two rows show whether that is needed. */
static char *forestall_caveat(char *text, char *end, const char *separator, kiln_type type)
{
    kiln_csv_rows rows = {.rest = {text, end}};
    for (int i = 0; i < 2; i++)
        kiln_csv_next_line(&rows);
    kiln_csv_layout layout;
    if (!kiln_csv_layout_find("", (kiln_span){text, rows.rest.start}, type, &layout, NULL) ||
        !layout.caveat)
        return end;
    char *second = strstr(text, separator) + strlen(separator);
    memmove(second + 1, second, (size_t)(end - second));
    *second = '+';
    return end + 1;
}

const char *kiln_csv_separator_for(const char *name)
{
    return kiln_file_has_extension(name, ".tsv")   ? "\t"
           : kiln_file_has_extension(name, ".txt") ? " "
                                                   : ",";
}

GBytes *kiln_csv_encode(const char *name, kiln_type type, const kiln_data *data, kiln_error *error)
{
    if (kiln_type_field_count(type))
        return kiln_csv_encode_structs(name, type, data, error);
    char *text = kiln_codec_pages(name, data->count, WIDEST_CELL, error);
    if (!text)
        return NULL;
    const size_t width = kiln_size_max(data->columns, 1) * type.components;
    const char *separator = kiln_csv_separator_for(name);
    const kiln_span trial = {text, write_row(text, type.scalar, data, 0, width, separator)};
    if (*separator == ',' && kiln_csv_could_be_one_number(trial, ',', type))
        separator = ", ";
    char *end = text;
    for (size_t first = 0; first < data->count; first += width) {
        end = write_row(end, type.scalar, data, first, width, separator);
        *end++ = '\n';
    }
    end = forestall_caveat(text, end, separator, type);
    return kiln_codec_bytes(text, (size_t)(end - text));
}
