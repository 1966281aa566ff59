/* An exported program's images. */
#include "workbench/export/writer.h"

/* The program is written for OpenCL 1.2, whose headers hide the later formats. */
static const char *constant(kiln_c_writer *writer, const char *name, unsigned code, bool is_later)
{
    return is_later ? kiln_pool_print(writer->pool, "0x%X /* %s */", code, name) : name;
}

static void write_format(kiln_c_writer *writer, kiln_pixel pixel, const char *variable)
{
    const kiln_channel_order *order = pixel.order;
    const kiln_channel_type *type = pixel.type;
    kiln_c_line(writer->body, 1, "const cl_image_format %s = {%s, %s};", variable,
                constant(writer, order->cl_name, order->code,
                         order->code >= kiln_channel_order_named("depth")->code),
                constant(writer, type->cl_name, type->code, type->packed[3].bits));
}

static const char *side(kiln_c_writer *writer, const kiln_array *array, size_t d)
{
    return array->image.size[d] ? kiln_c_side(writer, array, d).text : "1";
}

static const char *write_store(kiln_c_writer *writer, const kiln_c_array *names)
{
    const char *store = kiln_c_declare(writer, "", names->stem, "_store");
    kiln_c_line(writer->body, 1,
                "cl_mem %s = clCreateBuffer(context, CL_MEM_READ_WRITE, %s, NULL, &status);", store,
                names->bytes);
    kiln_c_line(writer->body, 1, "CHECK(status);");
    kiln_c_release(writer, "clReleaseMemObject", store);
    return store;
}

static void write_shape(kiln_c_writer *writer, const kiln_c_array *names, const char *variable)
{
    static const char *const members[] = {"width", "height", "depth"};
    const kiln_image_kind *kind = names->array->image.kind;
    const bool has_layers =
        kind->layout == KILN_IMAGE_1D_ARRAY || kind->layout == KILN_IMAGE_2D_ARRAY;
    const char *store = kind->layout == KILN_IMAGE_1D_BUFFER ? write_store(writer, names) : NULL;
    GString *body = writer->body;
    kiln_c_line(body, 1, "const cl_image_desc %s = {", variable);
    kiln_c_line(body, 2, ".image_type = %s,", kind->cl_name);
    for (size_t d = 0; d < MIN(kind->rank, G_N_ELEMENTS(members)); d++)
        kiln_c_line(body, 2, ".image_%s = %s[%zu],",
                    has_layers && d + 1 == kind->rank ? "array_size" : members[d], names->region,
                    d);
    if (store)
        kiln_c_line(body, 2, ".buffer = %s,", store);
    kiln_c_line(body, 1, "};");
}

void kiln_c_write_image(kiln_c_writer *writer, const kiln_c_array *names, const char *flags)
{
    const kiln_array *array = names->array;
    const char *format = kiln_c_declare(writer, "", names->stem, "_format");
    const char *shape = kiln_c_declare(writer, "", names->stem, "_shape");
    kiln_c_line(writer->body, 1, "const size_t %s[] = {%s, %s, %s};", names->region,
                side(writer, array, 0), side(writer, array, 1), side(writer, array, 2));
    write_format(writer, array->image.pixel, format);
    write_shape(writer, names, shape);
    kiln_c_line(writer->body, 1, "cl_mem %s = clCreateImage(context, %s, &%s, &%s, NULL, &status);",
                names->device, flags, format, shape);
}
