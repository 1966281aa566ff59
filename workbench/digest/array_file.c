#include "workbench/digest/array_file.h"

#include "workbench/packing.h"

GBytes *kiln_array_file_ask(const kiln_array_file *wanted)
{
    return kiln_pack(g_variant_new("(^ay^aybb)", wanted->array, wanted->path, wanted->before_run,
                                   wanted->is_picture));
}

GVariant *kiln_array_file_read_request(const void *request, size_t length, kiln_array_file *wanted)
{
    GVariant *whole = kiln_unpack("(ayaybb)", request, length);
    gboolean before_run = FALSE, is_picture = FALSE;
    g_variant_get(whole, "(^&ay^&aybb)", &wanted->array, &wanted->path, &before_run, &is_picture);
    wanted->before_run = before_run;
    wanted->is_picture = is_picture;
    return whole;
}
