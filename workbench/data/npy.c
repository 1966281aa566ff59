/* NumPy's .npy files. */
#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "model/value.h"
#include "workbench/data/npy_header.h"
#include "workbench/data/structs.h"

#include <math.h>

enum {
    BLOCK = 1024
}; /* numbers converted at a time */

/* An item of the file's array is `parts` numbers: two in a complex, the bytes of a struct. */
typedef struct {
    const char *name;
    kiln_npy_header header;
    const char *items;
    size_t item_count;
    size_t parts;
    size_t part_size;
    kiln_scalar scalar; /* KILN_DOUBLE stands in for long double */
} source;

/* Visits the numbers in C order, whichever order they are stored in. */
typedef struct {
    size_t index[KILN_NPY_MAX_AXES + 1];
    size_t strides[KILN_NPY_MAX_AXES + 1];
    kiln_npy_shape shape;
    size_t offset;
} walk;

static bool is_long_double(const source *self)
{
    return self->part_size > sizeof(double);
}

static bool is_bool(const source *self)
{
    return self->header.dtype.kind == 'b' && self->header.dtype.size == 1;
}

static bool choose_numbers(source *self, kiln_error *error)
{
    const char kind = self->header.dtype.kind;
    if (kind == 'V')
        return kiln_refuse(error,
                           "%s holds records. Save one field, or pass it to a struct, which "
                           "--type makes of a void*.",
                           self->name);
    kiln_type type;
    const bool is_known = kiln_npy_dtype_numbers(&self->header.dtype, &type);
    self->scalar = is_known ? type.scalar : KILN_DOUBLE;
    self->parts = type.components;
    self->part_size = self->header.dtype.size / self->parts;
    const char *text = self->header.dtype.text.text;
    return is_known ||
           ((kind == 'f' || kind == 'c') &&
            self->header.dtype.size == self->parts * sizeof(long double)) ||
           kiln_refuse(error, "%s has the dtype “%s”, which is not a number that Kiln reads.",
                       self->name, kiln_codec_excerpt(text, strlen(text)).text);
}

/* The items' bytes as they are. Whoever asks for a list of them minds their order. */
static bool choose_bytes(source *self, kiln_type type, kiln_error *error)
{
    const kiln_npy_dtype *dtype = &self->header.dtype;
    if (dtype->swapped && !type.is_list)
        return kiln_refuse(error, "%s is not in this machine's byte order, which a struct needs.",
                           self->name);
    if (dtype->kind == 'V' && dtype->size != type.components)
        return kiln_refuse(error,
                           "%s holds records of %s bytes, and the struct takes %zu. Does its "
                           "dtype need align=True?",
                           self->name, kiln_format_count(dtype->size).text, type.components);
    if (dtype->kind != 'V' && !choose_numbers(self, error))
        return false;
    self->parts = dtype->size;
    self->part_size = 1;
    self->scalar = KILN_UCHAR;
    return true;
}

static bool find_items(source *self, const char *bytes, size_t size, kiln_type type,
                       kiln_error *error)
{
    if (self->header.dtype.kind == 'O')
        return kiln_refuse(error, "%s holds Python objects. Save it with a numeric dtype.",
                           self->name);
    self->items = bytes + self->header.size;
    self->item_count = kiln_npy_count(&self->header.shape);
    if (self->item_count == 0)
        return kiln_refuse(error, "%s holds an empty array.", self->name);
    const size_t stored = size - self->header.size;
    if (!(type.opaque ? choose_bytes(self, type, error) : choose_numbers(self, error)))
        return false;
    const size_t needed = kiln_size_times(self->item_count, self->parts * self->part_size);
    return needed <= stored ||
           kiln_refuse(error, "%s is cut short: it has %s of its %s bytes of data.", self->name,
                       kiln_format_count(stored).text, kiln_format_count(needed).text);
}

static bool find_columns(const source *self, kiln_type type, size_t *columns, kiln_error *error)
{
    kiln_npy_shape shape = self->header.shape;
    if (shape.rank == 0 || (self->parts > 1 && self->parts == type.components))
        shape.lengths[shape.rank++] = self->parts;
    else
        shape.lengths[shape.rank - 1] *= self->parts;
    for (; type.is_list && shape.rank > 1 && shape.lengths[shape.rank - 1] < type.components;
         shape.rank--) /* a field may have several axes */
        shape.lengths[shape.rank - 2] *= shape.lengths[shape.rank - 1];
    const size_t last = shape.lengths[shape.rank - 1];
    if (last % type.components != 0)
        return kiln_refuse(error, "%s has %s %s%s along its last axis, and each %s takes %zu.",
                           self->name, kiln_format_count(last).text,
                           type.opaque ? "byte" : "number", kiln_plural(last),
                           kiln_type_name(type).text, type.components);
    if (last == type.components)
        *columns = shape.rank > 2 ? shape.lengths[shape.rank - 2] : 0;
    else
        *columns = shape.rank > 1 ? last / type.components : 0;
    return true;
}

static bool is_in_order(const source *self)
{
    return !self->header.dtype.swapped &&
           (!self->header.fortran_order || self->header.shape.rank < 2);
}

static walk start_walk(const source *self)
{
    walk start = {.shape = self->header.shape};
    const size_t rank = start.shape.rank;
    size_t stride = self->parts * self->part_size;
    for (size_t i = 0; i < rank; i++) {
        const size_t axis = self->header.fortran_order ? i : rank - 1 - i;
        start.strides[axis] = stride;
        stride *= start.shape.lengths[axis];
    }
    if (self->parts > 1) {
        start.strides[rank] = self->part_size;
        start.shape.lengths[start.shape.rank++] = self->parts;
    }
    return start;
}

static void step(walk *at)
{
    for (size_t axis = at->shape.rank; axis-- > 0;) {
        at->offset += at->strides[axis];
        if (++at->index[axis] < at->shape.lengths[axis])
            return;
        at->offset -= at->strides[axis] * at->index[axis];
        at->index[axis] = 0;
    }
}

/* The next `count` numbers, in this machine's byte order. */
static void gather(const source *self, walk *at, size_t count, char *block)
{
    const size_t size = self->part_size;
    if (is_in_order(self)) {
        memcpy(block, self->items + at->offset, count * size);
        at->offset += count * size;
        return;
    }
    for (size_t k = 0; k < count; k++, step(at))
        for (size_t i = 0; i < size; i++)
            *block++ = self->items[at->offset + (self->header.dtype.swapped ? size - 1 - i : i)];
}

static kiln_value value_at(const source *self, const void *block, size_t index)
{
    if (!is_long_double(self))
        return kiln_value_load(self->scalar, block, index);
    const long double number = ((const long double *)block)[index];
    if (number > 0 && number < 0x1p64L && number == truncl(number))
        return (kiln_value){KILN_VALUE_UNSIGNED, .natural = (uint64_t)number};
    if (number < 0 && number >= -0x1p63L && number == truncl(number))
        return (kiln_value){KILN_VALUE_SIGNED, .integer = (int64_t)number};
    if (isfinite(number) && isinf((double)number))
        return (kiln_value){.kind = KILN_VALUE_NONE};
    return (kiln_value){KILN_VALUE_DOUBLE, .real = (double)number};
}

/* Returns the index of the first number that does not fit, or `count`. */
static size_t store(const source *self, const void *block, size_t count, kiln_scalar scalar,
                    void *values)
{
    if (!is_long_double(self) && scalar == self->scalar) {
        memcpy(values, block, count * self->part_size);
        return count;
    }
    if (!is_long_double(self) && kiln_scalar_is_real(scalar)) {
        double numbers[BLOCK];
        kiln_scalar_load(self->scalar, block, count, numbers);
        return kiln_scalar_store(scalar, numbers, count, values);
    }
    for (size_t k = 0; k < count; k++) {
        const kiln_value value = value_at(self, block, k);
        if (value.kind == KILN_VALUE_NONE || !kiln_value_store(value, scalar, values, k))
            return k;
    }
    return count;
}

static bool convert(const source *self, size_t count, kiln_scalar scalar, char *values,
                    kiln_error *error)
{
    walk at = start_walk(self);
    long double block[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t length = kiln_size_min(BLOCK, count - first);
        char *bytes = (char *)block;
        gather(self, &at, length, bytes);
        for (size_t k = 0; is_bool(self) && k < length; k++) /* any byte but 0 is True */
            bytes[k] = (char)(bytes[k] != 0);
        const size_t stored =
            store(self, block, length, scalar, values + first * kiln_scalar_size(scalar));
        if (stored == length)
            continue;
        const kiln_label misfit = kiln_value_format(value_at(self, block, stored));
        return kiln_refuse(error, "%s, index %zu: %s does not fit the type %s.", self->name,
                           first + stored, *misfit.text ? misfit.text : "the number",
                           kiln_scalar_name(scalar));
    }
    return true;
}

bool kiln_npy_decode(const char *name, const void *bytes, size_t size, kiln_type type,
                     kiln_data *data, kiln_error *error)
{
    if (kiln_type_field_count(type))
        return kiln_npy_decode_structs(name, bytes, size, type, data, error);
    source self = {.name = name};
    size_t columns = 0;
    if (!kiln_npy_header_parse(name, bytes, size, NULL, &self.header, error) ||
        !find_items(&self, bytes, size, type, error) || !find_columns(&self, type, &columns, error))
        return false;
    const size_t count = self.item_count * self.parts;
    if (self.scalar == type.scalar && !is_long_double(&self) && !is_bool(&self) &&
        is_in_order(&self) && (uintptr_t)self.items % kiln_scalar_size(type.scalar) == 0) {
        *data = (kiln_data){self.items, count, columns, .pages = NULL};
        return true;
    }
    void *values = kiln_codec_pages(name, count, kiln_scalar_size(type.scalar), error);
    if (!values || !convert(&self, count, type.scalar, values, error)) {
        kiln_pages_free(values);
        return false;
    }
    *data = (kiln_data){values, count, columns, .pages = values};
    return true;
}

bool kiln_npy_describe(const void *head, size_t size, kiln_data_form *form)
{
    source self = {.name = ""};
    if (!kiln_npy_header_parse(self.name, head, size, NULL, &self.header, NULL) ||
        !choose_numbers(&self, NULL))
        return false;
    kiln_npy_shape shape = self.header.shape;
    if (self.parts > 1)
        shape.lengths[shape.rank++] = self.parts;
    *form =
        (kiln_data_form){self.scalar, kiln_size_min(shape.rank, KILN_DATA_MOST_AXES), {1}, false};
    const size_t folded = shape.rank - form->rank;
    for (size_t axis = 0; axis < shape.rank; axis++)
        if (axis <= folded)
            form->lengths[0] = kiln_size_times(form->lengths[0], shape.lengths[axis]);
        else
            form->lengths[axis - folded] = shape.lengths[axis];
    return true;
}

GBytes *kiln_npy_encode(const char *name, kiln_type type, const kiln_data *data, kiln_error *error)
{
    if (kiln_type_field_count(type))
        return kiln_npy_encode_structs(name, type, data, error);
    kiln_npy_shape shape = kiln_npy_shape_of(type, data);
    if (type.components > 1)
        shape.lengths[shape.rank++] = type.components;
    const size_t scalar_size = kiln_scalar_size(type.scalar);
    g_autoptr(GString) header =
        kiln_npy_header_format(kiln_npy_dtype_name(type.scalar).text, &shape);
    const size_t size = header->len + data->count * scalar_size;
    char *bytes = kiln_codec_pages(name, size, 1, error);
    if (!bytes)
        return NULL;
    memcpy(bytes, header->str, header->len);
    memcpy(bytes + header->len, data->values, size - header->len);
    return kiln_codec_bytes(bytes, size);
}
