#include "workbench/packing.h"

GBytes *kiln_pack(GVariant *floating)
{
    g_autoptr(GVariant) variant = g_variant_ref_sink(floating);
    return g_variant_get_data_as_bytes(variant);
}

GVariant *kiln_unpack(const char *type, const void *data, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, length);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, FALSE));
}
