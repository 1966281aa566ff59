/* An array's starting contents as C. */
#include "workbench/export/c_formula.h"
#include "workbench/export/writer.h"

#include <inttypes.h>

enum {
    TRIED_AT_ONCE = 4096
};

/* Counts components, and the slack too: a kernel that reads it must find what it does in Kiln. */
static size_t length_of(const kiln_array *array)
{
    return (array->count + array->slack) * array->type.components;
}

static bool fits_until(const kiln_array *array, size_t first, size_t end, kiln_error *error)
{
    double values[TRIED_AT_ONCE]; /* room for any scalar type */
    for (; first < end; first += TRIED_AT_ONCE)
        if (!kiln_contents_fill(&array->before, first, MIN(end - first, TRIED_AT_ONCE), end, values,
                                error))
            return false;
    return true;
}

static void write_loop(kiln_c_writer *writer, const kiln_c_array *names, kiln_c_expression value)
{
    const kiln_array *array = names->array;
    const size_t components = array->type.components;
    const char *end = names->count;
    if (array->slack)
        end = kiln_pool_print(&writer->pool, "%s + %zu", end, array->slack * components);
    const char *element =
        components > 1 ? kiln_pool_print(&writer->pool, "i / %zu", components) : "i";
    const bool is_block = value.uses_row || value.uses_column;
    kiln_c_line(writer->body, 1, "for (size_t i = 0; i < %s; i++)%s", end, is_block ? " {" : "");
    if (value.uses_row)
        kiln_c_line(writer->body, 2, "const size_t row = %s / %zu;", element, array->columns);
    if (value.uses_column)
        kiln_c_line(writer->body, 2, "const size_t col = %s %% %zu;", element, array->columns);
    kiln_c_line(writer->body, 2,
                array->type.scalar == KILN_HALF ? "%s = cl_half_from_double(%s, CL_HALF_RTE);"
                                                : "%s = %s;",
                kiln_c_element(writer, names, "i"), value.text);
    if (is_block)
        kiln_c_line(writer->body, 1, "}");
    g_free(value.text);
}

/* From a double or a size_t to the element's type. */
static kiln_c_expression converted(kiln_c_expression value, kiln_scalar scalar)
{
    if (scalar == KILN_HALF || scalar == KILN_DOUBLE)
        return value;
    g_autofree char *inner = value.text;
    value.text = g_strdup_printf(value.is_operand ? "(cl_%s)%s" : "(cl_%s)(%s)",
                                 kiln_scalar_name(scalar), inner);
    return value;
}

static bool write_formula(kiln_c_writer *writer, const kiln_c_array *names, kiln_error *error)
{
    const kiln_array *array = names->array;
    const kiln_scalar scalar = array->type.scalar;
    if (!fits_until(array, 0, kiln_array_components(array), error)) {
        kiln_blame(error, KILN_KEY_ARG, array->name);
        return false;
    }
    kiln_c_expression value = kiln_c_formula(array->before.formula, length_of(array));
    if (!kiln_scalar_is_real(scalar) &&
        !fits_until(array, kiln_array_components(array), length_of(array), NULL)) {
        g_autofree char *inner = value.text;
        value.text = g_strdup_printf("fmin(fmax(%s, %s), %s)", inner,
                                     kiln_c_real(kiln_scalar_lowest(scalar)).text,
                                     kiln_c_real(kiln_scalar_highest(scalar)).text);
        value.is_operand = true;
    }
    write_loop(writer, names, converted(value, scalar));
    return true;
}

static void write_random(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_contents *contents = &names->array->before;
    const bool stepped = contents->random.choices < 0x1p53;
    const double scale = stepped ? contents->random.step : contents->random.step * 0x1p53;
    const char *seed = kiln_c_declare(writer, "", names->array->name, "_seed");
    kiln_c_line(writer->body, 1, "const cl_ulong %s = 0x%016" PRIX64 ";", seed,
                contents->random.seed);
    GString *text = g_string_new(NULL);
    if (contents->random.lowest != 0)
        g_string_append_printf(text, "%s + ", kiln_c_real(contents->random.lowest).text);
    if (scale != 1)
        g_string_append_printf(text, "%s * ", kiln_c_real(scale).text);
    kiln_c_expression value = {.is_operand = text->len == 0};
    if (stepped)
        g_string_append_printf(text, "floor(%" PRIu64 " * random_fraction(%s, i))",
                               (uint64_t)contents->random.choices, seed);
    else
        g_string_append_printf(text, "random_fraction(%s, i)", seed);
    value.text = g_string_free(text, FALSE);
    write_loop(writer, names, converted(value, contents->scalar));
}

static void write_list(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    const kiln_scalar scalar = array->type.scalar;
    const kiln_data *data = &array->before.data;
    const char *items = kiln_c_literals(writer, scalar, data->values, data->count);
    if (data->count == 1) {
        write_loop(writer, names, (kiln_c_expression){.text = g_strdup(items)});
        return;
    }
    const char *list = kiln_c_declare(writer, "", array->name, "_values");
    kiln_c_line(writer->body, 1, "static const cl_%s %s[] = {%s};",
                kiln_scalar_name(scalar == KILN_HALF ? KILN_FLOAT : scalar), list, items);
    char *item = data->count < length_of(array) ? g_strdup_printf("%s[i %% %zu]", list, data->count)
                                                : g_strdup_printf("%s[i]", list);
    write_loop(writer, names, (kiln_c_expression){.text = item});
}

/* Raw, and laid out as on the device. */
static void write_file(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    const size_t size = array->count * kiln_type_size(array->type);
    void *padded = kiln_type_is_padded(array->type) ? g_malloc(size) : NULL;
    if (padded)
        kiln_type_pad(array->type, array->before.data.values, array->count, padded);
    g_autofree char *wanted = g_strconcat(names->label, ".bin", NULL);
    const char *name =
        kiln_bundle_add(writer->bundle, wanted,
                        padded ? g_bytes_new_take(padded, size)
                               : g_bytes_new_static(array->before.data.values, size));
    kiln_c_line(writer->body, 1, "read_data(\"%s\", %s, %s);", name, names->host, names->bytes);
}

bool kiln_c_write_contents(kiln_c_writer *writer, const kiln_c_array *names, kiln_error *error)
{
    const kiln_array *array = names->array;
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
