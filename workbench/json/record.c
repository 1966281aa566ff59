#include "workbench/json/record.h"

#include "model/value.h"
#include "workbench/json/syntax.h"

#include <math.h>

#define AT(type, record, offset) (*(type *)((char *)(record) + (offset)))

static JsonNode *null_node(void)
{
    return json_node_new(JSON_NODE_NULL);
}

static JsonNode *size_node(size_t size)
{
    return json_node_init_int(json_node_alloc(), (gint64)MIN(size, (size_t)G_MAXINT64));
}

JsonNode *kiln_json_text(const char *text)
{
    if (!text)
        return null_node();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    /* JSON-GLib 1.6 writes this one control character unescaped. */
    return json_node_init_string(json_node_alloc(), g_strdelimit(valid, "\x1F", ' '));
}

static JsonNode *number_node(double number)
{
    if (!isfinite(number))
        return kiln_json_text(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
    if (number == trunc(number) && fabs(number) < 0x1p63)
        return json_node_init_int(json_node_alloc(), (gint64)number);
    return json_node_init_double(json_node_alloc(), number);
}

JsonNode *kiln_json_measure(double number)
{
    return isnan(number) ? null_node() : number_node(number);
}

JsonNode *kiln_json_value(kiln_value value)
{
    if (value.kind == KILN_VALUE_NONE)
        return null_node();
    if (value.kind == KILN_VALUE_UNSIGNED && value.natural > G_MAXINT64)
        return kiln_json_text(
            kiln_value_format(value).text); /* past what most parsers keep exact */
    if (value.kind == KILN_VALUE_SIGNED || value.kind == KILN_VALUE_UNSIGNED)
        return json_node_init_int(json_node_alloc(), value.integer);
    return number_node(value.real);
}

static JsonNode *object_node(JsonObject *object)
{
    JsonNode *node = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(node, object);
    return node;
}

static JsonNode *record_node(const kiln_field *fields, const void *record, bool is_whole);

static JsonNode *array_node(const kiln_field *field, const void *items, size_t count, bool is_whole)
{
    JsonArray *array = json_array_sized_new((guint)count);
    for (size_t i = 0; i < count; i++)
        json_array_add_element(
            array,
            field->kind == KILN_FIELD_RECORDS
                ? record_node(field->fields, (const char *)items + i * field->length, is_whole)
            : field->kind == KILN_FIELD_TEXTS ? kiln_json_text(((const char *const *)items)[i])
                                              : size_node(((const size_t *)items)[i]));
    JsonNode *node = json_node_new(JSON_NODE_ARRAY);
    json_node_take_array(node, array);
    return node;
}

JsonNode *kiln_json_texts(char *const *texts, size_t count)
{
    return array_node(&(kiln_field){.kind = KILN_FIELD_TEXTS}, texts, count, false);
}

static JsonNode *shape_node(const kiln_field *field, const size_t *shape)
{
    size_t count = field->length;
    while (count > 0 && shape[count - 1] == 0)
        count--;
    return count ? array_node(field, shape, count, false) : null_node();
}

static bool lacks_text(const kiln_field *field, const void *record)
{
    if (field->kind == KILN_FIELD_WORD)
        return !field->word(AT(unsigned, record, field->offset));
    return (field->kind == KILN_FIELD_TEXT || field->kind == KILN_FIELD_OPTIONAL_TEXT) &&
           !AT(const char *, record, field->offset);
}

static JsonNode *field_node(const kiln_field *field, const void *record, bool is_whole)
{
    const void *at = (const char *)record + field->offset;
    switch (field->kind) {
    case KILN_FIELD_TEXT:
    case KILN_FIELD_OPTIONAL_TEXT: return kiln_json_text(*(const char *const *)at);
    case KILN_FIELD_SIZE: return size_node(*(const size_t *)at);
    case KILN_FIELD_POSITIVE:
        return *(const size_t *)at ? size_node(*(const size_t *)at) : null_node();
    case KILN_FIELD_FLAG: return json_node_init_boolean(json_node_alloc(), *(const bool *)at);
    case KILN_FIELD_NUMBER: return number_node(*(const double *)at);
    case KILN_FIELD_MEASURE: return kiln_json_measure(*(const double *)at);
    case KILN_FIELD_VALUE: return kiln_json_value(*(const kiln_value *)at);
    case KILN_FIELD_WORD: return kiln_json_text(field->word(*(const unsigned *)at));
    case KILN_FIELD_ENUM: return size_node(*(const unsigned *)at);
    case KILN_FIELD_SHAPE: return shape_node(field, at);
    case KILN_FIELD_POINT: return array_node(field, at, field->length, false);
    case KILN_FIELD_RECORD:
        return lacks_text(field->fields, at) ? null_node()
                                             : record_node(field->fields, at, is_whole);
    default:
        return array_node(field, *(const void *const *)at, AT(size_t, record, field->count_offset),
                          is_whole);
    }
}

static JsonObject *add_fields(const kiln_field *fields, const void *record, bool is_whole,
                              JsonObject *object)
{
    for (; fields->name; fields++)
        if (is_whole || !fields->is_private)
            json_object_set_member(object, fields->name, field_node(fields, record, is_whole));
    return object;
}

static JsonNode *record_node(const kiln_field *fields, const void *record, bool is_whole)
{
    return object_node(add_fields(fields, record, is_whole, json_object_new()));
}

void kiln_record_add_to_json(const kiln_field *fields, const void *record, JsonObject *object)
{
    add_fields(fields, record, false, object);
}

JsonObject *kiln_record_to_json(const kiln_field *fields, const void *record)
{
    return add_fields(fields, record, false, json_object_new());
}

JsonObject *kiln_record_to_wire(const kiln_field *fields, const void *record)
{
    return add_fields(fields, record, true, json_object_new());
}

static bool holds(JsonNode *node, GType type)
{
    return node && json_node_get_value_type(node) == type;
}

static const char *read_text(JsonNode *node, kiln_pool *pool, const char *fallback)
{
    return holds(node, G_TYPE_STRING) ? kiln_pool_string(pool, json_node_get_string(node))
                                      : fallback;
}

static size_t read_size(JsonNode *node)
{
    return holds(node, G_TYPE_INT64) ? (size_t)MAX(json_node_get_int(node), 0) : 0;
}

static kiln_value read_value(JsonNode *node)
{
    kiln_value value = {.kind = KILN_VALUE_NONE};
    if (holds(node, G_TYPE_INT64))
        value = (kiln_value){KILN_VALUE_SIGNED, .integer = json_node_get_int(node)};
    else if (holds(node, G_TYPE_DOUBLE))
        value = (kiln_value){KILN_VALUE_DOUBLE, .real = json_node_get_double(node)};
    else if (holds(node, G_TYPE_STRING))
        kiln_value_read(json_node_get_string(node), &value);
    return value;
}

static unsigned read_word(const kiln_field *field, JsonNode *node, unsigned fallback)
{
    for (unsigned value = 0; holds(node, G_TYPE_STRING) && value < field->length; value++)
        if (g_strcmp0(field->word(value), json_node_get_string(node)) == 0)
            return value;
    return fallback;
}

static JsonObject *object_of(JsonNode *node)
{
    return holds(node, JSON_TYPE_OBJECT) ? json_node_get_object(node) : NULL;
}

static void read_array(const kiln_field *field, JsonNode *node, kiln_pool *pool, void *record)
{
    JsonArray *array = holds(node, JSON_TYPE_ARRAY) ? json_node_get_array(node) : NULL;
    const guint length = array ? json_array_get_length(array) : 0;
    const bool texts = field->kind == KILN_FIELD_TEXTS;
    for (guint i = 0; i < length; i++) {
        JsonNode *element = json_array_get_element(array, i);
        if (field->kind == KILN_FIELD_SHAPE || field->kind == KILN_FIELD_POINT) {
            if (i < field->length)
                AT(size_t, record, field->offset + i * sizeof(size_t)) = read_size(element);
            continue;
        }
        const size_t size = texts ? sizeof(char *) : field->length;
        g_autofree void *item = g_malloc0(size);
        if (texts)
            *(const char **)item = read_text(element, pool, "");
        else if (field->kind == KILN_FIELD_SIZES)
            *(size_t *)item = read_size(element);
        else
            kiln_record_from_json(field->fields, object_of(element), pool, item);
        void **items = &AT(void *, record, field->offset);
        *items =
            kiln_pool_append(pool, *items, &AT(size_t, record, field->count_offset), item, size);
    }
}

static void read_field(const kiln_field *field, JsonNode *node, kiln_pool *pool, void *record)
{
    void *at = (char *)record + field->offset;
    switch (field->kind) {
    case KILN_FIELD_TEXT: *(const char **)at = read_text(node, pool, ""); break;
    case KILN_FIELD_OPTIONAL_TEXT: *(const char **)at = read_text(node, pool, NULL); break;
    case KILN_FIELD_SIZE:
    case KILN_FIELD_POSITIVE: *(size_t *)at = read_size(node); break;
    case KILN_FIELD_FLAG:
        *(bool *)at = holds(node, G_TYPE_BOOLEAN) && json_node_get_boolean(node);
        break;
    case KILN_FIELD_NUMBER:
    case KILN_FIELD_MEASURE: *(double *)at = kiln_value_number(read_value(node)); break;
    case KILN_FIELD_VALUE: *(kiln_value *)at = read_value(node); break;
    case KILN_FIELD_WORD: *(unsigned *)at = read_word(field, node, *(unsigned *)at); break;
    case KILN_FIELD_ENUM: *(unsigned *)at = (unsigned)read_size(node); break;
    case KILN_FIELD_RECORD:
        if (object_of(node))
            kiln_record_from_json(field->fields, object_of(node), pool, at);
        break;
    default: read_array(field, node, pool, record); break;
    }
}

void kiln_record_from_json(const kiln_field *fields, JsonObject *object, kiln_pool *pool,
                           void *record)
{
    for (; fields->name; fields++)
        read_field(fields, object ? json_object_get_member(object, fields->name) : NULL, pool,
                   record);
}

/* JSON-GLib 1.6 appends ".0" to every double without a point, so 1e22 becomes "1e+22.0". */
static char *mend_exponents(char *json)
{
    char *out = json;
    bool in_string = false;
    bool in_exponent = false;
    for (const char *at = json; *at; at++) {
        if (in_exponent && at[0] == '.') {
            at++;
            continue;
        }
        in_exponent = !in_string && (*at == 'e' || (in_exponent && strchr("+-0123456789", *at)));
        in_string ^= *at == '"';
        if (*at == '\\')
            *out++ = *at++;
        *out++ = *at;
    }
    *out = '\0';
    return json;
}

char *kiln_json_to_text(JsonObject *object, bool pretty)
{
    g_autoptr(JsonNode) root = object_node(object);
    return mend_exponents(json_to_string(root, pretty));
}

JsonObject *kiln_json_from_text(const char *text)
{
    g_autoptr(JsonNode) root = kiln_json_is_well_formed(text) ? json_from_string(text, NULL) : NULL;
    return object_of(root) ? json_object_ref(object_of(root)) : NULL;
}
