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
};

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

/* The rest of a structured dtype. Only fields that forbid using its bytes as they are matter. */
static bool take_fields(const char **at, kiln_npy_header *header)
{
    header->kind = 'V';
    for (size_t depth = 1; depth > 0;) {
        if (**at == '\'' || **at == '"') {
            kiln_label string;
            if (!take_string(at, &string))
                return false;
            header->swapped |= string.text[0] == other_order;
            if (g_str_has_prefix(string.text, "|O"))
                header->kind = 'O';
        } else if (**at) {
            depth += **at == '[';
            depth -= **at == ']';
            ++*at;
        } else {
            return false;
        }
    }
    return true;
}

static bool take_dtype(const char **at, kiln_npy_header *header)
{
    if (take(at, "["))
        return take_fields(at, header);
    kiln_label dtype;
    if (!take_string(at, &dtype))
        return false;
    const char *kind = dtype.text + strspn(dtype.text, "<>|=");
    if (!g_ascii_isalpha(*kind))
        return false;
    const char *digits = kind + 1;
    header->kind = *kind;
    header->swapped = dtype.text[0] == other_order;
    return take_size(&digits, &header->item_size) || *kind == 'O';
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

static bool parse_dictionary(const char *at, kiln_npy_header *header)
{
    bool has_dtype = false;
    bool has_order = false;
    bool has_shape = false;
    if (!take(&at, "{"))
        return false;
    for (kiln_label key; take_string(&at, &key) && take(&at, ":"); take(&at, ",")) {
        bool ok = false;
        if (!has_dtype && strcmp(key.text, "descr") == 0) {
            ok = has_dtype = take_dtype(&at, header);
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

bool kiln_npy_header_parse(const char *name, const char *bytes, size_t size,
                           kiln_npy_header *header, kiln_error *error)
{
    if (size >= 2 && memcmp(bytes, "PK", 2) == 0)
        return kiln_refuse(error, "%s is a .npz archive. Save one array with numpy.save().", name);
    if (size < LENGTH_AT || memcmp(bytes, magic, VERSION_AT) != 0)
        return kiln_refuse(error, "%s is not a NumPy file.", name);
    const unsigned version = (unsigned char)bytes[VERSION_AT];
    if (version < 1 || version > 3)
        return kiln_refuse(error, "%s has version %u of NumPy's format, and Kiln reads 1 to 3.",
                           name, version);

    const size_t text_at = LENGTH_AT + (version == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t i = kiln_size_min(text_at, size); i-- > LENGTH_AT;)
        length = length << 8 | (unsigned char)bytes[i];
    *header = (kiln_npy_header){.size = kiln_size_plus(text_at, length)};
    if (header->size > size)
        return kiln_refuse(error, "%s is cut short inside its header.", name);
    g_autofree char *text = g_strndup(bytes + text_at, length);
    return parse_dictionary(text, header) || kiln_refuse(error, "%s has a damaged header.", name);
}

GString *kiln_npy_header_format(char kind, size_t item_size, const kiln_npy_shape *shape)
{
    GString *header = g_string_new(magic);
    g_string_append_len(header, "\1\0\0\0", 4); /* version 1.0, and room for the length */
    const size_t text_at = header->len;
    g_string_append_printf(header, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (",
                           item_size == 1 ? '|' : own_order, kind, item_size);
    for (size_t axis = 0; axis < shape->rank; axis++)
        g_string_append_printf(header, axis ? ", %zu" : "%zu", shape->lengths[axis]);
    g_string_append(header, shape->rank == 1 ? ",), }" : "), }");
    while ((header->len + 1) % DATA_ALIGNMENT != 0)
        g_string_append_c(header, ' ');
    g_string_append_c(header, '\n');
    const guint16 length = GUINT16_TO_LE((guint16)(header->len - text_at));
    memcpy(header->str + LENGTH_AT, &length, sizeof length);
    return header;
}
