/* An exported program's arrays on the host. */
#include "workbench/export/writer.h"

static bool is_used(const kiln_plan *plan, const kiln_array *array)
{
    for (size_t i = 0; i < plan->step_count; i++)
        if (kiln_step_binds(&plan->steps[i], array))
            return true;
    return false;
}

static kiln_c_array name_array(kiln_c_writer *writer, const kiln_array *array)
{
    const char *stem = array->name;
    if (g_str_has_prefix(stem, "d_") && g_ascii_isalpha(stem[2]))
        stem += 2;
    const bool on_host = !kiln_array_is_scratch(array) || !kiln_array_is_poisoned(array);
    kiln_c_array names = {.array = array, .stem = stem};
    names.count = kiln_c_declare(writer, "", stem, "_count");
    names.room = array->slack ? kiln_c_declare(writer, "", stem, "_room") : names.count;
    names.bytes = kiln_c_declare(writer, "", stem, "_bytes");
    names.host = on_host ? kiln_c_declare(writer, "h_", stem, "") : NULL;
    names.device = kiln_c_declare(writer, "d_", stem, "");
    if (array->kind == KILN_PARAMETER_IMAGE)
        names.region = kiln_c_declare(writer, "", stem, "_region");
    return names;
}

void kiln_c_name_arrays(kiln_c_writer *writer)
{
    for (size_t i = 0; i < writer->plan->array_count; i++)
        if (is_used(writer->plan, &writer->plan->arrays[i]))
            writer->arrays[writer->array_count++] = name_array(writer, &writer->plan->arrays[i]);
}

const kiln_c_array *kiln_c_find_array(const kiln_c_writer *writer, const kiln_array *array)
{
    const kiln_c_array *names = writer->arrays;
    while (names->array != array)
        names++;
    return names;
}

const char *kiln_c_element(kiln_c_writer *writer, const kiln_c_array *names)
{
    return kiln_pool_print(writer->pool, "%s[%s]", names->host,
                           kiln_type_is_padded(names->array->type) ? "i / 3 * 4 + i % 3" : "i");
}

kiln_c_term kiln_c_side(kiln_c_writer *writer, const kiln_array *array, size_t dimension)
{
    const kiln_given shape = array->shape;
    const bool is_list = shape.text && shape.text[kiln_formula_length(shape.text)] == ',';
    if (array->image.kind && array->dimensions != 2)
        return kiln_c_size_from(writer, shape.step, shape.text, dimension,
                                array->image.size[dimension]);
    return kiln_c_size_from(writer, shape.step, !shape.text || is_list ? shape.text : "n,n",
                            dimension,
                            dimension == 0 ? array->columns : array->count / array->columns);
}

static kiln_c_term count_term(kiln_c_writer *writer, const kiln_array *array)
{
    const kiln_given shape = array->shape;
    kiln_c_term count = kiln_c_volume_from(writer, shape.step, shape.text, array->count);
    if (array->image.kind) {
        count = kiln_c_side(writer, array, 0);
        for (size_t d = 1; d < array->dimensions; d++)
            count = kiln_c_product(writer->pool, count, kiln_c_side(writer, array, d));
    } else if (count.kind == KILN_TERM_DIGITS && array->columns &&
               array->count % array->columns == 0) {
        const size_t rows = array->count / array->columns;
        count = kiln_c_product(writer->pool, kiln_c_number(writer->pool, (double)array->columns),
                               kiln_c_number(writer->pool, (double)rows));
    }
    if (array->type.components == 1)
        return count;
    return kiln_c_product(writer->pool, count,
                          kiln_c_number(writer->pool, (double)array->type.components));
}

static bool starts_as_zeros(const kiln_array *array)
{
    return kiln_array_is_poisoned(array) ||
           (g_str_equal(array->value.text, "0") && array->before.kind != KILN_CONTENTS_STRUCT);
}

static const char *contents_text(kiln_c_writer *writer, const kiln_c_array *names)
{
    const char *text = names->array->value.text;
    if (kiln_array_is_poisoned(names->array))
        return names->host ? "an output" : "working space, only on the device";
    if (starts_as_zeros(names->array))
        return "zeros to start with";
    if (*text == '@')
        return kiln_pool_print(writer->pool, "the data of %s", kiln_base_name(text + 1));
    if (names->array->before.kind != KILN_CONTENTS_RANDOM)
        return names->array->read_only ? "an input" : "an input that the kernel may change";
    const kiln_contents *contents = &names->array->before;
    const double span = contents->random.step * (contents->random.choices - 1);
    return kiln_pool_print(writer->pool, "random numbers from %g to %g", contents->random.lowest,
                           contents->random.lowest + span);
}

static void describe(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_type type = names->array->type;
    g_autoptr(GString) text = g_string_new(contents_text(writer, names));
    if (names->array->columns)
        g_string_append(text, ", row by row");
    if (type.opaque)
        g_string_append_printf(text, ". Each element is a struct, held as %zu bytes",
                               type.components);
    else if (type.components > 1)
        g_string_append_printf(text, ". Each %s is held as %zu numbers%s",
                               names->region ? "pixel" : kiln_type_name(type).text, type.components,
                               kiln_type_is_padded(type) ? ", in the room of 4" : "");
    g_string_append_c(writer->body, '\n');
    kiln_c_comment(writer->body, 1, "%s: %s.", names->array->name, text->str);
}

static void write_sizes(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    GString *body = writer->body;
    kiln_c_line(body, 1, "const size_t %s = %s;", names->count, count_term(writer, array).text);
    if (array->slack)
        kiln_c_line(body, 1, "const size_t %s = %s + %zu;", names->room, names->count,
                    array->slack * array->type.components);
    kiln_c_line(body, 1, "const size_t %s = %s%s * sizeof(cl_%s);", names->bytes, names->room,
                kiln_type_is_padded(array->type) ? " / 3 * 4" : "",
                kiln_scalar_name(array->type.scalar));
}

bool kiln_c_write_host_arrays(kiln_c_writer *writer, kiln_error *error)
{
    bool has_slack = false;
    for (size_t i = 0; i < writer->array_count; i++)
        has_slack |= writer->arrays[i].array->slack > 0;
    kiln_c_step(writer, "Make the arrays in the host's memory. Their names start with h_.%s",
                has_slack ? " Where Kiln had to guess a count, it left spare room in case the "
                            "kernel reaches further. Once you know the count, none is needed."
                          : "");
    for (size_t i = 0; i < writer->array_count; i++) {
        const kiln_c_array *names = &writer->arrays[i];
        describe(writer, names);
        write_sizes(writer, names);
        if (!names->host)
            continue;
        kiln_c_line(writer->body, 1, "cl_%s *%s = allocate(%s);",
                    kiln_scalar_name(names->array->type.scalar), names->host, names->bytes);
        kiln_c_release(writer, "free", names->host);
        if (!starts_as_zeros(names->array) && !kiln_c_write_contents(writer, names, error))
            return false;
    }
    return true;
}
