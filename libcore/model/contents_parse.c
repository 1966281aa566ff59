#include "base/error.h"
#include "model/contents.h"
#include "model/value.h"

#include <math.h>
#include <string.h>
#include <strings.h>

bool kiln_contents_sets_count(const char *text)
{
    return text && (text[0] == '[' || text[0] == '@');
}

/* What follows `word`, or NULL when `text` does not start with that whole word. */
static const char *after_word(const char *text, const char *word)
{
    const size_t length = strlen(word);
    const bool starts = kiln_name_length(text) == length && strncasecmp(text, word, length) == 0;
    return starts ? kiln_skip_spaces(text + length) : NULL;
}

/* Names mean the same inside lists and bounds, but there is no element whose index `i` could be. */
static size_t read_numbers(const char *text, size_t length, const kiln_contents_reader *reader,
                           double *numbers, size_t most, kiln_error *error)
{
    const kiln_scope scope = {.number = reader->scope->number,
                              .user_data = reader->scope->user_data};
    kiln_pool pool = {0};
    const size_t count =
        kiln_formula_numbers(kiln_pool_text(&pool, text, length), &scope, numbers, most, error);
    kiln_pool_clear(&pool);
    return count;
}

/* A plain number is taken exactly. A formula's fraction is dropped, as C would. */
static bool read_item(const char *text, size_t length, const kiln_contents_reader *reader,
                      void *values, size_t index, kiln_error *error)
{
    const kiln_scalar scalar = reader->type.scalar;
    kiln_value value = {.kind = KILN_VALUE_DOUBLE};
    const char *start = kiln_skip_spaces(text);
    const char *end = kiln_value_read(start, &value);
    if (end == start || kiln_skip_spaces(end) != text + length) {
        value.kind = KILN_VALUE_DOUBLE;
        if (!read_numbers(text, length, reader, &value.real, 1, error))
            return false;
        if (!kiln_scalar_is_real(scalar))
            value.real = trunc(value.real);
    }
    return kiln_value_store(value, scalar, values, index) ||
           kiln_refuse(error, "%s does not fit the type %s.", kiln_value_format(value).text,
                       kiln_scalar_name(scalar));
}

static bool parse_list(const char *text, const kiln_contents_reader *reader, kiln_data *data,
                       kiln_error *error)
{
    size_t most = 1;
    for (const char *at = text; *at; at++)
        most += *at == ',';
    void *values = kiln_pool_alloc(reader->pool, most, kiln_scalar_size(reader->type.scalar));
    if (!values)
        return kiln_fail_memory(error);
    data->values = values;

    const char *at = text;
    do {
        at = kiln_skip_spaces(at + 1);
        if (*at == ']' && data->count > 0)
            break; /* a trailing comma */
        const size_t length = kiln_formula_length(at);
        if (length == 0)
            return kiln_refuse(error, "Item %zu of the list is empty.", data->count + 1);
        if (!read_item(at, length, reader, values, data->count++, error))
            return false;
        at += length;
    } while (*at == ',');
    if (*at != ']' || *kiln_skip_spaces(at + 1))
        return kiln_refuse(error, "A list must end with “]”, as in [1,2,3].");
    return true;
}

static bool check_bounds(kiln_scalar scalar, const double bounds[3], kiln_error *error)
{
    if (!(bounds[0] <= bounds[1] && bounds[2] >= 0 && isfinite(bounds[1] - bounds[0] + bounds[2])))
        return kiln_refuse(error, "random(LO,HI,STEP) needs finite numbers, LO up to HI, and a "
                                  "positive STEP.");
    if (bounds[0] < kiln_scalar_lowest(scalar) || bounds[1] > kiln_scalar_highest(scalar))
        return kiln_refuse(error, "random(%s,%s) does not fit the type %s.",
                           kiln_format_number(bounds[0]).text, kiln_format_number(bounds[1]).text,
                           kiln_scalar_name(scalar));
    return true;
}

static bool parse_random(const char *rest, const kiln_contents_reader *reader,
                         kiln_contents *contents, kiln_error *error)
{
    const kiln_scalar scalar = reader->type.scalar;
    const bool real = kiln_scalar_is_real(scalar);
    /* Quarters: easy to check by eye, and their sums and products are exact. */
    double bounds[3] = {real ? -32 : fmax(-100, kiln_scalar_lowest(scalar)), real ? 32 : 100,
                        real ? 0.25 : 1};
    if (*rest) {
        const size_t length = strlen(rest);
        bounds[2] = real ? 0 : 1;
        const bool enclosed = rest[0] == '(' && rest[length - 1] == ')';
        const size_t count =
            enclosed ? read_numbers(rest + 1, length - 2, reader, bounds, 3, error) : 1;
        if (count == 1)
            return kiln_refuse(error, "Write random, random(LO,HI) or random(LO,HI,STEP).");
        if (count == 0 || !check_bounds(scalar, bounds, error))
            return false;
    }
    const double span = bounds[1] - bounds[0];
    const bool stepped = bounds[2] > 0 && span / bounds[2] < 0x1p53;
    contents->kind = KILN_CONTENTS_RANDOM;
    contents->random.seed = reader->seed;
    contents->random.lowest = bounds[0];
    contents->random.step = stepped ? bounds[2] : span * 0x1p-53;
    contents->random.choices = stepped ? floor(span / bounds[2] + 1e-9) + 1 : 0x1p53;
    return true;
}

/* Each number goes to the next of the struct's, as in a C initialiser. */
static bool parse_fields(const char *text, const kiln_contents_reader *reader, kiln_data *data,
                         kiln_error *error)
{
    const kiln_layout *layout = reader->type.layout;
    kiln_contents_reader each = *reader;
    each.type = (kiln_type){KILN_DOUBLE, .components = 1};
    kiln_data numbers = {0};
    if (!parse_list(text, &each, &numbers, error))
        return false;
    if (numbers.count % layout->numbers != 0)
        return kiln_refuse(error, "The list has %zu number%s, and each struct takes %zu.",
                           numbers.count, kiln_plural(numbers.count), layout->numbers);
    const size_t count = numbers.count / layout->numbers;
    char *structs = kiln_pool_alloc(reader->pool, count, layout->root.size);
    bool *has_field = kiln_pool_alloc(reader->pool, layout->leaf_count, sizeof *has_field);
    if (!structs || !has_field)
        return kiln_fail_memory(error);
    *data = (kiln_data){structs, count * layout->root.size,
                        .has_field = memset(has_field, true, layout->leaf_count)};
    for (size_t i = 0; i < count * layout->leaf_count; i++) {
        const kiln_leaf *leaf = &layout->leaves[i % layout->leaf_count];
        each.type = leaf->type;
        for (size_t k = 0; k < leaf->type.components; k++) {
            double number = 0; /* room for any scalar type */
            const size_t length = kiln_formula_length(++text);
            if (!read_item(text, length, &each, &number, 0, error))
                return false;
            memcpy(structs + i / layout->leaf_count * leaf->stride + leaf->offsets[k], &number,
                   kiln_scalar_size(leaf->type.scalar));
            text += length;
        }
    }
    return true;
}

static bool parse_counted(const char *text, const kiln_contents_reader *reader, kiln_data *data,
                          kiln_error *error)
{
    if (text[0] == '@')
        return reader->files->load(reader->files, kiln_skip_spaces(text + 1), reader->type, data,
                                   error);
    if (kiln_type_field_count(reader->type)) /* whole structs of bytes are those */
        return (parse_list(text, reader, data, NULL) &&
                data->count % reader->type.components == 0) ||
               parse_fields(text, reader, data, error);
    if (!parse_list(text, reader, data, error))
        return false;
    if (data->count % reader->type.components != 0)
        return kiln_refuse(error, "The list has %zu number%s, and each %s takes %zu.", data->count,
                           kiln_plural(data->count), kiln_type_name(reader->type).text,
                           reader->type.components);
    return true;
}

static bool parse_number(const char *text, const kiln_contents_reader *reader, kiln_data *data,
                         kiln_error *error)
{
    void *value = kiln_pool_alloc(reader->pool, 1, kiln_scalar_size(reader->type.scalar));
    *data = (kiln_data){.values = value, .count = 1};
    return value ? read_item(text, strlen(text), reader, value, 0, error) : kiln_fail_memory(error);
}

/* It ends in an extension, as no formula does. */
static bool resembles_file_name(const char *text)
{
    const char *dot = strrchr(text, '.');
    const size_t length = dot ? kiln_name_length(dot + 1) : 0;
    return length >= 3 && !dot[1 + length];
}

bool kiln_contents_parse(const char *text, const kiln_contents_reader *reader,
                         kiln_contents *contents, kiln_error *error)
{
    *contents = (kiln_contents){.kind = KILN_CONTENTS_DATA, .scalar = reader->type.scalar};
    if (kiln_contents_sets_count(text))
        return parse_counted(text, reader, &contents->data, error);
    const char *rest = after_word(text, "cycle");
    if (rest && *rest == '[')
        return parse_list(rest, reader, &contents->data, error);
    rest = after_word(text, "random");
    if (rest)
        return parse_random(rest, reader, contents, error);
    kiln_value number;
    if (*text && !*kiln_value_read(text, &number))
        return parse_number(text, reader, &contents->data, error);

    contents->kind = KILN_CONTENTS_FORMULA;
    contents->formula = kiln_formula_parse(reader->pool, text, reader->scope, error);
    if (!contents->formula && resembles_file_name(text))
        kiln_error_append(error, " A file takes an @ in front: @%s.",
                          kiln_format_excerpt(text).text);
    return contents->formula != NULL;
}
