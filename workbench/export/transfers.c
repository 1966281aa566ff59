/* An exported program's arrays on the device, and their way back to be printed. */
#include "workbench/export/writer.h"

static const char *flags_text(const kiln_array *array)
{
    return array->read_only ? "CL_MEM_READ_ONLY" : "CL_MEM_READ_WRITE";
}

static void write_device_arrays(kiln_c_writer *writer)
{
    kiln_c_step(writer, "Make the arrays in the device's memory. Their names start with d_.");
    for (size_t i = 0; i < writer->array_count; i++) {
        const kiln_c_array *names = &writer->arrays[i];
        if (i > 0 && (names->region || names[-1].region))
            g_string_append_c(writer->body, '\n');
        if (names->region)
            kiln_c_write_image(writer, names, flags_text(names->array));
        else
            kiln_c_line(writer->body, 1,
                        "cl_mem %s = clCreateBuffer(context, %s, %s, NULL, &status);",
                        names->device, flags_text(names->array), names->bytes);
        kiln_c_line(writer->body, 1, "CHECK(status);");
        kiln_c_release(writer, "clReleaseMemObject", names->device);
    }
}

/* `verb` is "Read" or "Write". */
static void write_copy(kiln_c_writer *writer, const kiln_c_array *names, const char *verb)
{
    if (names->region)
        kiln_c_line(writer->body, 1,
                    "CHECK(clEnqueue%sImage(queue, %s, CL_TRUE, origin, %s, 0, 0, %s, 0, NULL, "
                    "NULL));",
                    verb, names->device, names->region, names->host);
    else
        kiln_c_line(writer->body, 1,
                    "CHECK(clEnqueue%sBuffer(queue, %s, CL_TRUE, 0, %s, %s, 0, NULL, NULL));", verb,
                    names->device, names->bytes, names->host);
}

/* A sample writes every element of its outputs. Of other kernels that is not known. */
static bool is_uploaded(const kiln_c_array *names)
{
    return names->host &&
           (names->region || !(kiln_array_is_poisoned(names->array) && names->array->declared));
}

void kiln_c_write_uploads(kiln_c_writer *writer)
{
    write_device_arrays(writer);
    bool uploads = false;
    bool clears = false;
    bool has_images = false;
    for (size_t i = 0; i < writer->array_count; i++) {
        const kiln_c_array *names = &writer->arrays[i];
        uploads |= is_uploaded(names);
        clears |= is_uploaded(names) && kiln_array_is_poisoned(names->array);
        has_images |= names->region != NULL;
    }
    if (uploads)
        kiln_c_step(writer, "Copy the %s CL_TRUE makes each call wait until its copy is done.",
                    clears ? "arrays to the device. An output goes too, so that it holds zeros "
                             "wherever the kernel does not write."
                           : "inputs to the device.");
    if (has_images)
        kiln_c_line(writer->body, 1, "const size_t origin[] = {0, 0, 0};");
    for (size_t i = 0; i < writer->array_count; i++)
        if (is_uploaded(&writer->arrays[i]))
            write_copy(writer, &writer->arrays[i], "Write");
}

static bool is_output(const kiln_array *array)
{
    return !array->read_only && !kiln_array_is_scratch(array);
}

static bool is_single(const kiln_array *array)
{
    return array->type.components == 1 && g_strcmp0(array->shape.text, "1") == 0;
}

static const char *as_number(kiln_c_writer *writer, kiln_scalar scalar, const char *element)
{
    return scalar == KILN_HALF ? kiln_pool_print(writer->pool, "cl_half_to_float(%s)", element)
                               : element;
}

/* `label` is the start of the format, and `index` what that takes, with its comma. */
static void write_print(kiln_c_writer *writer, size_t depth, const char *label, const char *index,
                        kiln_scalar scalar, const char *number)
{
    static const char *const conversions[KILN_SCALAR_COUNT] = {
        [KILN_CHAR] = "d",   [KILN_UCHAR] = "d",   [KILN_SHORT] = "d",    [KILN_USHORT] = "d",
        [KILN_INT] = "d",    [KILN_UINT] = "u",    [KILN_LONG] = "lld",   [KILN_ULONG] = "llu",
        [KILN_HALF] = ".9g", [KILN_FLOAT] = ".9g", [KILN_DOUBLE] = ".17g"};
    g_autofree char *format =
        kiln_c_string(kiln_pool_print(writer->pool, "%s = %%%s\n", label, conversions[scalar]));
    kiln_c_line(writer->body, depth, "printf(%s, %s%s%s);", format, index,
                scalar == KILN_LONG    ? "(long long)"
                : scalar == KILN_ULONG ? "(unsigned long long)"
                                       : "",
                number);
}

static void write_summary(kiln_c_writer *writer, const kiln_c_array *names)
{
    const kiln_array *array = names->array;
    const kiln_scalar scalar = array->type.scalar;
    kiln_pool *pool = writer->pool;
    GString *body = writer->body;
    const char *label = kiln_c_keep(writer, kiln_c_format_text(array->name));
    if (is_single(array)) {
        write_print(writer, 1, label, "", scalar,
                    as_number(writer, scalar, kiln_pool_print(pool, "%s[0]", names->host)));
        return;
    }
    const char *number = as_number(writer, scalar, kiln_c_element(writer, names));
    const char *sum = kiln_c_declare(writer, "", names->stem, "_sum");
    kiln_c_line(body, 1, "double %s = 0;", sum);
    kiln_c_line(body, 1, "for (size_t i = 0; i < %s; i++) {", names->count);
    kiln_c_line(body, 2, "if (i < 4 || i == %s - 1)", names->count);
    write_print(writer, 3, kiln_pool_print(pool, "%s[%%zu]", label), "i, ", scalar, number);
    kiln_c_line(body, 2, "%s += %s;", sum, number);
    kiln_c_line(body, 1, "}");
    write_print(writer, 1, kiln_pool_print(pool, "sum of %s", label), "", KILN_DOUBLE, sum);
    if (scalar <= KILN_UCHAR && array->type.components == 1 && !array->columns)
        kiln_c_line(body, 1, "print_if_text(%s, %s);", names->host, names->count);
}

void kiln_c_write_outputs(kiln_c_writer *writer)
{
    size_t outputs = 0;
    bool summarises = false;
    for (size_t i = 0; i < writer->array_count; i++) {
        if (!is_output(writer->arrays[i].array))
            continue;
        if (outputs++ == 0)
            kiln_c_step(writer, "Copy the results back to the host.");
        write_copy(writer, &writer->arrays[i], "Read");
        summarises |= !is_single(writer->arrays[i].array);
    }
    if (outputs > 0)
        kiln_c_step(writer, "Print them%s.",
                    summarises ? ": the first few values, the last one, and the sum of all" : "");
    for (size_t i = 0; i < writer->array_count; i++) {
        if (!is_output(writer->arrays[i].array))
            continue;
        write_summary(writer, &writer->arrays[i]);
        if (--outputs > 0)
            g_string_append_c(writer->body, '\n');
    }
}
