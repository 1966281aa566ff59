#include "workbench/data/npy_header.h"

#include "base/error.h"
#include "base/size.h"

static const char magic[] = "\x93NUMPY";
static const char own_order = G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>';
static const char other_order = G_BYTE_ORDER == G_LITTLE_ENDIAN ? '>' : '<';

enum {
    VERSION_AT = sizeof magic - 1,
    LENGTH_AT = VERSION_AT + 2,
    DATA_ALIGNMENT = 64,
    DEEPEST_RECORD = 32,
};

size_t kiln_npy_count(const kiln_npy_shape *shape)
{
    size_t count = 1;
    for (size_t axis = 0; axis < shape->rank; axis++)
        count = kiln_size_times(count, shape->lengths[axis]);
    return count;
}

static bool take(const char **at, const char *word)
{
    *at = kiln_skip_spaces(*at);
    if (strncmp(*at, word, strlen(word)) != 0)
        return false;
    *at += strlen(word);
    return true;
}

static bool take_size(const char **at, size_t *size)
{
    *at = kiln_skip_spaces(*at);
    const char *start = *at;
    for (*size = 0; kiln_is_digit(**at); ++*at)
        *size = kiln_size_plus(kiln_size_times(*size, 10), (size_t)(**at - '0'));
    return *at > start;
}

/* A Python string, cut to the label's size. */
static bool take_string(const char **at, kiln_label *string)
{
    take(at, "u"); /* Python 2 */
    if (!take(at, "'") && !take(at, "\""))
        return false;
    const char quote = (*at)[-1];
    const char *end = *at;
    for (; *end && *end != quote; end++)
        end += end[0] == '\\' && end[1];
    if (!*end)
        return false;
    *string = (kiln_label){""};
    memcpy(string->text, *at, kiln_size_min((size_t)(end - *at), sizeof string->text - 1));
    *at = end + 1;
    return true;
}

static bool take_shape(const char **at, kiln_npy_shape *shape)
{
    if (!take(at, "("))
        return false;
    shape->rank = 0;
    while (shape->rank < KILN_NPY_MAX_AXES && take_size(at, &shape->lengths[shape->rank])) {
        shape->rank++;
        take(at, "L"); /* Python 2 */
        if (!take(at, ","))
            break;
    }
    return take(at, ")");
}

/* NumPy writes "f8". Other programs may write whatever numpy.dtype() takes. */
static const char *usual_spelling(const char *dtype)
{
    static const char *const spellings[][3] = {
        {"b1", "?", "bool"},      {"i1", "b", "int8"},        {"u1", "B", "uint8"},
        {"i2", "h", "int16"},     {"u2", "H", "uint16"},      {"i4", "i", "int32"},
        {"u4", "I", "uint32"},    {"i8", "q", "int64"},       {"u8", "Q", "uint64"},
        {"f2", "e", "float16"},   {"f4", "f", "float32"},     {"f8", "d", "float64"},
        {"c8", "F", "complex64"}, {"c16", "D", "complex128"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_str_equal(dtype, spellings[i][1]) || g_str_equal(dtype, spellings[i][2]))
            return spellings[i][0];
    return dtype;
}

static bool take_simple_dtype(const char **at, kiln_npy_dtype *dtype)
{
    if (!take_string(at, &dtype->text))
        return false;
    const char *text = dtype->text.text;
    const char *rest = usual_spelling(text + (*text && strchr("<>|=", *text)));
    const char kind = *rest;
    rest += kind != '\0';
    const bool sized = take_size(&rest, &dtype->size);
    const bool has_unit = (kind == 'M' || kind == 'm') && *rest == '[';
    dtype->kind = (char)(kind == 'O' || (sized && (!*rest || has_unit)) ? kind : '\0');
    dtype->size = kiln_size_times(dtype->size, kind == 'U' ? 4 : 1); /* it counts characters */
    dtype->swapped = *text == other_order && dtype->size > 1 && kind != 'V' && kind != 'S';
    return true;
}

/* 'name', or ('title', 'name'). */
static bool take_field_name(const char **at, kiln_label *name)
{
    if (!take(at, "("))
        return take_string(at, name);
    return take_string(at, name) && take(at, ",") && take_string(at, name) && take(at, ")");
}

static char kind_of(kiln_scalar scalar)
{
    return (char)(kiln_scalar_is_real(scalar) ? 'f' : kiln_scalar_lowest(scalar) < 0 ? 'i' : 'u');
}

bool kiln_npy_dtype_numbers(const kiln_npy_dtype *dtype, kiln_type *type)
{
    const size_t parts = dtype->kind == 'c' ? 2 : 1;
    const int kind = parts == 2 ? 'f' : dtype->kind == 'b' && dtype->size == 1 ? 'u' : dtype->kind;
    for (size_t i = 0; i < KILN_SCALAR_COUNT; i++) {
        *type = (kiln_type){(kiln_scalar)i, .components = parts};
        if (kind_of(type->scalar) == kind && kiln_type_dense_size(*type) == dtype->size)
            return true;
    }
    return false;
}

static void add_member(kiln_pool *pool, const char *name, const kiln_npy_dtype *field, size_t items,
                       kiln_npy_dtype *record)
{
    kiln_member member = {
        kiln_pool_string(pool, name), record->size,   field->size,        1, {items},
        .is_swapped = field->swapped, field->members, field->member_count};
    if (!kiln_npy_dtype_numbers(field, &member.type))
        member.type = (kiln_type){KILN_UCHAR, field->size, .opaque = true};
    KILN_APPEND(pool, record->members, record->member_count, member);
}

static bool take_dtype(const char **at, size_t depth, kiln_pool *pool, kiln_npy_dtype *dtype);

/* The rest of (name, dtype) or (name, dtype, shape). Padding is a field too. */
static bool add_field(const char **at, size_t depth, kiln_pool *pool, kiln_npy_dtype *record)
{
    kiln_npy_dtype field = {0};
    kiln_npy_shape shape = {0};
    kiln_label name;
    if (!take_field_name(at, &name) || !take(at, ",") || !take_dtype(at, depth + 1, pool, &field) ||
        (take(at, ",") && !take_shape(at, &shape)))
        return false;
    if (pool && *name.text)
        add_member(pool, name.text, &field, kiln_npy_count(&shape), record);
    record->size =
        kiln_size_plus(record->size, kiln_size_times(field.size, kiln_npy_count(&shape)));
    record->swapped |= field.swapped;
    if (field.kind == 'O' || !field.kind) {
        record->kind = field.kind;
        record->text = field.text;
    }
    return take(at, ")");
}

static bool take_dtype(const char **at, size_t depth, kiln_pool *pool, kiln_npy_dtype *dtype)
{
    if (!take(at, "["))
        return take_simple_dtype(at, dtype);
    dtype->kind = 'V';
    for (; take(at, "("); take(at, ","))
        if (depth == DEEPEST_RECORD || !add_field(at, depth, pool, dtype))
            return false;
    return take(at, "]");
}

static bool parse_dictionary(const char *at, kiln_pool *pool, kiln_npy_header *header)
{
    bool has_dtype = false;
    bool has_order = false;
    bool has_shape = false;
    if (!take(&at, "{"))
        return false;
    for (kiln_label key; take_string(&at, &key) && take(&at, ":"); take(&at, ",")) {
        bool ok = false;
        if (!has_dtype && strcmp(key.text, "descr") == 0) {
            ok = has_dtype = take_dtype(&at, 0, pool, &header->dtype);
        } else if (!has_shape && strcmp(key.text, "shape") == 0) {
            ok = has_shape = take_shape(&at, &header->shape);
        } else if (!has_order && strcmp(key.text, "fortran_order") == 0) {
            header->fortran_order = take(&at, "True");
            ok = has_order = header->fortran_order || take(&at, "False");
        }
        if (!ok)
            return false;
    }
    return has_dtype && has_order && has_shape && take(&at, "}");
}

bool kiln_npy_header_parse(const char *name, const char *bytes, size_t size, kiln_pool *pool,
                           kiln_npy_header *header, kiln_error *error)
{
    if (size >= 2 && memcmp(bytes, "PK", 2) == 0)
        return kiln_refuse(error, "%s is a .npz archive. Save one array with numpy.save().", name);
    if (size < LENGTH_AT || memcmp(bytes, magic, VERSION_AT) != 0)
        return kiln_refuse(error, "%s is not a NumPy file.", name);
    const unsigned version = (unsigned char)bytes[VERSION_AT];
    const unsigned minor = (unsigned char)bytes[VERSION_AT + 1];
    if (version < 1 || version > 3 || minor != 0)
        return kiln_refuse(
            error, "%s has version %u.%u of NumPy's format, and Kiln reads 1.0, 2.0 and 3.0.", name,
            version, minor);

    const size_t text_at = LENGTH_AT + (version == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t i = kiln_size_min(text_at, size); i-- > LENGTH_AT;)
        length = length << 8 | (unsigned char)bytes[i];
    *header = (kiln_npy_header){.size = kiln_size_plus(text_at, length)};
    if (header->size > size)
        return kiln_refuse(error, "%s is cut short inside its header.", name);
    g_autofree char *text = g_strndup(bytes + text_at, length);
    return parse_dictionary(text, pool, header) ||
           kiln_refuse(error, "%s has a damaged header.", name);
}

kiln_label kiln_npy_dtype_name(kiln_scalar scalar)
{
    const size_t size = kiln_scalar_size(scalar);
    kiln_label name;
    kiln_print(name.text, sizeof name.text, "'%c%c%zu'", size == 1 ? '|' : own_order,
               kind_of(scalar), size);
    return name;
}

kiln_npy_shape kiln_npy_shape_of(kiln_type type, const kiln_data *data)
{
    const size_t count = data->count / type.components;
    if (data->rows)
        return (kiln_npy_shape){3, {count / data->columns / data->rows, data->rows, data->columns}};
    return data->columns ? (kiln_npy_shape){2, {count / data->columns, data->columns}}
                         : (kiln_npy_shape){1, {count}};
}

GString *kiln_npy_header_format(const char *dtype, const kiln_npy_shape *shape)
{
    GString *header = g_string_new(magic);
    const bool is_long = strlen(dtype) > G_MAXUINT16 / 2;
    g_string_append_len(header, is_long ? "\2\0\0\0\0\0" : "\1\0\0\0",
                        is_long ? 6 : 4); /* the version, and room for the length */
    const size_t text_at = header->len;
    g_string_append_printf(header, "{'descr': %s, 'fortran_order': False, 'shape': (", dtype);
    for (size_t axis = 0; axis < shape->rank; axis++)
        g_string_append_printf(header, axis ? ", %zu" : "%zu", shape->lengths[axis]);
    g_string_append(header, shape->rank == 1 ? ",), }" : "), }");
    while ((header->len + 1) % DATA_ALIGNMENT != 0)
        g_string_append_c(header, ' ');
    g_string_append_c(header, '\n');
    const guint32 length = GUINT32_TO_LE((guint32)(header->len - text_at));
    memcpy(header->str + LENGTH_AT, &length, text_at - LENGTH_AT);
    return header;
}

bool kiln_npy_header_lengthen(GString *header, size_t size)
{
    const size_t text_at = LENGTH_AT + sizeof(guint16);
    if (header->len == 0 || header->len > size)
        return false;
    while (header->len < size)
        g_string_insert_c(header, (gssize)header->len - 1, ' ');
    const guint16 length = GUINT16_TO_LE((guint16)(size - text_at));
    memcpy(header->str + LENGTH_AT, &length, sizeof length);
    return true;
}
