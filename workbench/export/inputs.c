/* An array's starting contents as C. */
#include "workbench/data/codec.h"
#include "workbench/export/writer.h"

#include <inttypes.h>

enum {
    TRIED_AT_ONCE = 4096
};

static bool fits_until(const kiln_array *array, size_t first, size_t end, kiln_error *error)
{
    double values[TRIED_AT_ONCE]; /* room for any scalar type */
    for (; first < end; first += TRIED_AT_ONCE)
        if (!kiln_contents_fill(&array->before, first, MIN(end - first, TRIED_AT_ONCE), end, values,
                                error))
            return false;
    return true;
}

static void write_place(kiln_c_writer *writer, const kiln_array *array, const char *variable,
                        char symbol)
{
    const size_t components = array->type.components;
    kiln_c_line(writer->body, 2, "const size_t %s = %s %c %s;", variable,
                components > 1 ? kiln_pool_print(writer->pool, "i / %zu", components) : "i", symbol,
                kiln_c_within(writer->pool, kiln_c_side(writer, array, 0), KILN_BINDS_AS_SIGN));
}

static void write_loop(kiln_c_writer *writer, const kiln_c_array *names, const char *value)
{
    const bool has_row = kiln_formula_mentions(value, "row");
    const bool has_column = kiln_formula_mentions(value, "col");
    kiln_c_line(writer->body, 1, "for (size_t i = 0; i < %s; i++)%s", names->room,
                has_row || has_column ? " {" : "");
    if (has_row)
        write_place(writer, names->array, "row", '/');
    if (has_column)
        write_place(writer, names->array, "col", '%');
    kiln_c_line(writer->body, 2, "%s = %s;", kiln_c_element(writer, names), value);
    if (has_row || has_column)
        kiln_c_line(writer->body, 1, "}");
}

static kiln_c_term operand(const char *text)
{
    return (kiln_c_term){text, KILN_BINDS_AS_OPERAND, .kind = KILN_TERM_REAL};
}

static bool write_formula(kiln_c_writer *writer, const kiln_c_array *names, kiln_error *error)
{
    const kiln_array *array = names->array;
    const kiln_scalar scalar = array->type.scalar;
    if (!fits_until(array, 0, kiln_array_components(array), error)) {
        kiln_blame(error, KILN_KEY_ARG, array->name);
        return false;
    }
    kiln_c_term value =
        kiln_c_translate(writer, array->value.step, array->before.formula, kiln_array_room(array));
    if (!kiln_scalar_is_real(scalar) &&
        !fits_until(array, kiln_array_components(array), kiln_array_room(array), NULL))
        value = operand(kiln_pool_print(writer->pool, "fmin(fmax(%s, %s), %s)", value.text,
                                        kiln_c_real(kiln_scalar_lowest(scalar)).text,
                                        kiln_c_real(kiln_scalar_highest(scalar)).text));
    write_loop(writer, names, kiln_c_converted(writer->pool, value, scalar));
    return true;
}

static void write_random(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_contents *contents = &names->array->before;
    const bool stepped = contents->random.choices < 0x1p53;
    const double scale = stepped ? contents->random.step : contents->random.step * 0x1p53;
    const char *seed = kiln_c_declare(writer, "", names->stem, "_seed");
    kiln_c_line(writer->body, 1, "const cl_ulong %s = 0x%016" PRIX64 ";", seed,
                contents->random.seed);
    g_autoptr(GString) text = g_string_new(NULL);
    if (contents->random.lowest != 0)
        g_string_append_printf(text, "%s + ", kiln_c_real(contents->random.lowest).text);
    if (scale != 1)
        g_string_append_printf(text, "%s * ", kiln_c_real(scale).text);
    const kiln_c_precedence binds = text->len ? KILN_BINDS_AS_SUM : KILN_BINDS_AS_OPERAND;
    if (stepped)
        g_string_append_printf(text, "floor(%" PRIu64 " * random_fraction(%s, i))",
                               (uint64_t)contents->random.choices, seed);
    else
        g_string_append_printf(text, "random_fraction(%s, i)", seed);
    const kiln_c_term value = {text->str, binds, .kind = KILN_TERM_REAL};
    write_loop(writer, names, kiln_c_converted(writer->pool, value, contents->scalar));
}

static void write_list(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_scalar scalar = names->array->type.scalar;
    const kiln_data *data = &names->array->before.data;
    const char *item = kiln_c_literals(writer, scalar, data->values, data->count);
    if (data->count > 1) {
        const char *list = kiln_c_declare(writer, "", names->stem, "_values");
        kiln_c_line(writer->body, 1, "static const cl_%s %s[] = {%s};",
                    kiln_scalar_name(scalar == KILN_HALF ? KILN_FLOAT : scalar), list, item);
        const bool is_whole_array = kiln_contents_sets_count(names->array->value.text) &&
                                    !names->array->declared && !names->array->count_text.text;
        item = is_whole_array ? kiln_pool_print(writer->pool, "%s[i]", list)
                              : kiln_pool_print(writer->pool, "%s[i %% %zu]", list, data->count);
    }
    write_loop(writer, names,
               scalar == KILN_HALF ? kiln_c_converted(writer->pool, operand(item), scalar) : item);
}

/* Raw, and laid out as on the device. */
static void write_file(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    const size_t size = array->count * kiln_type_size(array->type);
    void *padded = kiln_type_is_padded(array->type) ? g_malloc(size) : NULL;
    if (padded)
        kiln_type_pad(array->type, array->before.data.values, array->count, padded);
    g_autofree char *stem = kiln_c_identifier(names->stem);
    const char *name =
        kiln_export_folder_add(writer->files, kiln_pool_print(writer->pool, "%s.bin", stem),
                               padded ? g_bytes_new_take(padded, size)
                                      : g_bytes_new_static(array->before.data.values, size));
    kiln_c_line(writer->body, 1, "read_data(\"%s\", %s, %s);", name, names->host, names->bytes);
}

/* Only the compiler of the kernel knows where fields lie, so they are put together here. */
static bool write_structs(kiln_c_writer *writer, const kiln_c_array *names, kiln_error *error)
{
    kiln_data data;
    if (!kiln_array_start(names->array, &data, error))
        return false;
    g_autofree char *stem = kiln_c_identifier(names->stem);
    const char *name =
        kiln_export_folder_add(writer->files, kiln_pool_print(writer->pool, "%s.bin", stem),
                               kiln_codec_bytes(data.pages, data.count));
    kiln_c_line(writer->body, 1, "read_data(\"%s\", %s, %s);", name, names->host, names->count);
    return true;
}

bool kiln_c_write_contents(kiln_c_writer *writer, const kiln_c_array *names, kiln_error *error)
{
    const kiln_array *array = names->array;
    if (array->before.kind == KILN_CONTENTS_STRUCT)
        return write_structs(writer, names, error);
    if (array->before.kind == KILN_CONTENTS_FORMULA)
        return write_formula(writer, names, error);
    if (array->before.kind == KILN_CONTENTS_RANDOM)
        write_random(writer, names);
    else if (*array->value.text == '@')
        write_file(writer, names);
    else
        write_list(writer, names);
    return true;
}
