/* An exported program's arrays: on the host, on the device, and back. */
#include "workbench/export/writer.h"

static bool is_used(const kiln_plan *plan, const kiln_array *array)
{
    for (size_t i = 0; i < plan->step_count; i++)
        for (size_t k = 0; k < plan->steps[i].kernel->parameter_count; k++)
            if (plan->steps[i].bindings[k].array == array)
                return true;
    return false;
}

void kiln_c_name_arrays(kiln_c_writer *writer)
{
    for (size_t i = 0; i < writer->plan->array_count; i++) {
        const kiln_array *array = &writer->plan->arrays[i];
        if (!is_used(writer->plan, array))
            continue;
        const char *name = array->name;
        const bool on_host = !kiln_array_is_scratch(array) || !array->poisoned;
        const kiln_c_array names = {
            .array = array,
            .label = kiln_c_keep(writer, kiln_c_identifier(name)),
            .count = kiln_c_declare(writer, "", name, "_count"),
            .bytes = kiln_c_declare(writer, "", name, "_bytes"),
            .host = on_host ? kiln_c_declare(writer, "h_", name, "") : NULL,
            .device = kiln_c_declare(writer, "d_", name, ""),
        };
        KILN_APPEND(&writer->pool, writer->arrays, writer->array_count, names);
    }
}

const kiln_c_array *kiln_c_find_array(const kiln_c_writer *writer, const kiln_array *array)
{
    const kiln_c_array *names = writer->arrays;
    while (names->array != array)
        names++;
    return names;
}

const char *kiln_c_element(kiln_c_writer *writer, const kiln_c_array *names, const char *index)
{
    if (kiln_type_is_padded(names->array->type))
        return kiln_pool_print(&writer->pool, "%s[%s / 3 * 4 + %s %% 3]", names->host, index,
                               index);
    return kiln_pool_print(&writer->pool, "%s[%s]", names->host, index);
}

static bool is_image(const kiln_array *array)
{
    return array->kind == KILN_PARAMETER_IMAGE;
}

/* "64 * 48 * 4": width, height and components, where there are several. */
static const char *count_text(kiln_c_writer *writer, const kiln_array *array)
{
    GString *text = g_string_new(NULL);
    if (array->columns && array->count % array->columns == 0)
        g_string_printf(text, "%zu * %zu", array->columns, array->count / array->columns);
    else
        g_string_printf(text, "%zu", array->count);
    if (array->type.components > 1)
        g_string_append_printf(text, " * %zu", array->type.components);
    if (kiln_array_components(array) > INT32_MAX)
        g_string_prepend(text, "(size_t)");
    return kiln_c_keep(writer, g_string_free(text, FALSE));
}

static void describe(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    g_autoptr(GString) text = g_string_new(NULL);
    if (array->columns && array->count % array->columns == 0)
        g_string_printf(text, "%zu rows of %zu", array->count / array->columns, array->columns);
    else
        g_string_assign(text, kiln_format_count(array->count).text);
    g_string_append_printf(text, " %s %s%s", kiln_type_name(array->type).text,
                           is_image(array) ? "pixel" : "element", kiln_plural(array->count));
    if (array->type.components > 1)
        g_string_append(text, array->type.opaque ? ", held as bytes" : ", held as single numbers");
    if (kiln_type_is_padded(array->type))
        g_string_append(text, ". Each takes the room of four");
    if (array->poisoned)
        g_string_append(text, names->host ? ", for the kernel to write" : ", only on the device");
    else
        g_string_append_printf(text, ". Contents: %s",
                               *array->value.text == '@'
                                   ? kiln_base_name(array->value.text + 1)
                                   : kiln_format_excerpt(array->value.text).text);
    g_string_append_c(writer->body, '\n');
    kiln_c_comment(writer->body, 1, "%s: %s", array->name, text->str);
}

static void write_sizes(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    const char *count = names->count;
    kiln_c_line(writer->body, 1, "const size_t %s = %s;", count, count_text(writer, array));
    if (array->slack)
        count = kiln_pool_print(&writer->pool, "(%s + %zu)", count,
                                array->slack * array->type.components);
    kiln_c_line(writer->body, 1, "const size_t %s = %s%s * sizeof(cl_%s);", names->bytes, count,
                kiln_type_is_padded(array->type) ? " / 3 * 4" : "",
                kiln_scalar_name(array->type.scalar));
}

bool kiln_c_write_host_arrays(kiln_c_writer *writer, kiln_error *error)
{
    bool has_slack = false;
    for (size_t i = 0; i < writer->array_count; i++)
        has_slack |= writer->arrays[i].array->slack > 0;
    kiln_c_step(writer,
                kiln_pool_print(&writer->pool, "%s%s",
                                "Make the arrays in the host's memory. Their names start with h_.",
                                has_slack ? " Those whose counts Kiln had to guess get spare room, "
                                            "in case the kernel reaches past their ends."
                                          : ""));
    for (size_t i = 0; i < writer->array_count; i++) {
        const kiln_c_array *names = &writer->arrays[i];
        describe(writer, names);
        write_sizes(writer, names);
        if (!names->host)
            continue;
        kiln_c_line(writer->body, 1, "cl_%s *%s = allocate(%s);",
                    kiln_scalar_name(names->array->type.scalar), names->host, names->bytes);
        kiln_c_release(writer, "free", names->host);
        if (!names->array->poisoned && !kiln_c_write_contents(writer, names, error))
            return false;
    }
    return true;
}

static const char *flags_text(const kiln_c_array *names)
{
    return !names->host              ? "CL_MEM_READ_WRITE"
           : names->array->read_only ? "CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR"
                                     : "CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR";
}

static void write_image(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    const char *format = kiln_c_declare(writer, "", array->name, "_format");
    const char *shape = kiln_c_declare(writer, "", array->name, "_shape");
    kiln_c_line(writer->body, 1, "const cl_image_format %s = {CL_RGBA, %s};", format,
                array->type.scalar == KILN_FLOAT ? "CL_FLOAT"
                : array->type.scalar == KILN_INT ? "CL_SIGNED_INT32"
                                                 : "CL_UNSIGNED_INT32");
    kiln_c_line(writer->body, 1,
                "const cl_image_desc %s = {.image_type = CL_MEM_OBJECT_IMAGE2D, "
                ".image_width = %zu, .image_height = %zu};",
                shape, array->columns, array->count / array->columns);
    kiln_c_line(writer->body, 1, "cl_mem %s = clCreateImage(context, %s, &%s, &%s, %s, &status);",
                names->device, flags_text(names), format, shape, names->host);
}

void kiln_c_write_device_arrays(kiln_c_writer *writer)
{
    kiln_c_step(writer, "Make the arrays in the device's memory. Their names start with d_. "
                        "CL_MEM_COPY_HOST_PTR starts one as a copy of the host's, so an output "
                        "holds zeros until the kernel writes it.");
    for (size_t i = 0; i < writer->array_count; i++) {
        const kiln_c_array *names = &writer->arrays[i];
        if (is_image(names->array))
            write_image(writer, names);
        else
            kiln_c_line(writer->body, 1,
                        "cl_mem %s = clCreateBuffer(context, %s, %s, %s, &status);", names->device,
                        flags_text(names), names->bytes, names->host ? names->host : "NULL");
        kiln_c_line(writer->body, 1, "CHECK(status);");
        kiln_c_release(writer, "clReleaseMemObject", names->device);
    }
}

static bool is_output(const kiln_array *array)
{
    return !array->read_only && !kiln_array_is_scratch(array);
}

static void write_download(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    if (!is_image(array)) {
        kiln_c_line(writer->body, 1,
                    "CHECK(clEnqueueReadBuffer(queue, %s, CL_TRUE, 0, %s, %s, 0, NULL, NULL));",
                    names->device, names->bytes, names->host);
        return;
    }
    const char *origin = kiln_c_declare(writer, "", array->name, "_origin");
    const char *region = kiln_c_declare(writer, "", array->name, "_region");
    kiln_c_line(writer->body, 1, "const size_t %s[] = {0, 0, 0};", origin);
    kiln_c_line(writer->body, 1, "const size_t %s[] = {%zu, %zu, 1};", region, array->columns,
                array->count / array->columns);
    kiln_c_line(writer->body, 1,
                "CHECK(clEnqueueReadImage(queue, %s, CL_TRUE, %s, %s, 0, 0, %s, 0, NULL, NULL));",
                names->device, origin, region, names->host);
}

static void write_summary(kiln_c_writer *writer, const kiln_c_array *names)
{
    static const char *const conversions[KILN_SCALAR_COUNT] = {
        [KILN_CHAR] = "d",   [KILN_UCHAR] = "d",   [KILN_SHORT] = "d",    [KILN_USHORT] = "d",
        [KILN_INT] = "d",    [KILN_UINT] = "u",    [KILN_LONG] = "lld",   [KILN_ULONG] = "llu",
        [KILN_HALF] = ".9g", [KILN_FLOAT] = ".9g", [KILN_DOUBLE] = ".17g"};
    const kiln_array *array = names->array;
    const kiln_scalar scalar = array->type.scalar;
    const char *value = kiln_c_element(writer, names, "i");
    if (scalar == KILN_HALF)
        value = kiln_pool_print(&writer->pool, "cl_half_to_float(%s)", value);
    const char *sum = kiln_c_declare(writer, "", array->name, "_sum");
    GString *body = writer->body;
    kiln_c_line(body, 1, "double %s = 0;", sum);
    kiln_c_line(body, 1, "for (size_t i = 0; i < %s; i++) {", names->count);
    kiln_c_line(body, 2, "%s += %s;", sum, value);
    kiln_c_line(body, 2, "if (i < 4 || i == %s - 1)", names->count);
    kiln_c_line(body, 3, "printf(\"%s[%%zu] = %%%s\\n\", i, %s%s);", names->label,
                conversions[scalar],
                scalar == KILN_LONG    ? "(long long)"
                : scalar == KILN_ULONG ? "(unsigned long long)"
                                       : "",
                value);
    kiln_c_line(body, 1, "}");
    kiln_c_line(body, 1, "printf(\"The sum of %s is %%.17g\\n\", %s);", names->label, sum);
    if (scalar <= KILN_UCHAR && array->type.components == 1 && !array->columns)
        kiln_c_line(body, 1, "print_if_text(%s, %s);", names->host, names->count);
}

void kiln_c_write_outputs(kiln_c_writer *writer)
{
    size_t outputs = 0;
    for (size_t i = 0; i < writer->array_count; i++) {
        if (!is_output(writer->arrays[i].array))
            continue;
        if (outputs++ == 0)
            kiln_c_step(writer, "Copy the results back to the host. CL_TRUE makes the call wait "
                                "until they have arrived.");
        write_download(writer, &writer->arrays[i]);
    }
    if (outputs > 0)
        kiln_c_step(writer, "Print the first few values, the last one, and the sum of them all.");
    for (size_t i = 0; i < writer->array_count; i++) {
        if (!is_output(writer->arrays[i].array))
            continue;
        write_summary(writer, &writer->arrays[i]);
        if (--outputs > 0)
            g_string_append_c(writer->body, '\n');
    }
}
