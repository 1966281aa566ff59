#include "model/pixel.h"

#include "base/error.h"

#include <string.h>
#include <strings.h>

const kiln_channel_order kiln_channel_orders[] = {
    {"r", "CL_R", 0x10B0, 1, {0}, false},
    {"rg", "CL_RG", 0x10B2, 2, {0, 1}, false},
    {"rgb", "CL_RGB", 0x10B4, 3, {0, 1, 2}, false},
    {"rgba", "CL_RGBA", 0x10B5, 4, {0, 1, 2, 3}, false},
    {"a", "CL_A", 0x10B1, 1, {0}, false},
    {"ra", "CL_RA", 0x10B3, 2, {0, 1}, false},
    {"bgra", "CL_BGRA", 0x10B6, 4, {2, 1, 0, 3}, false},
    {"argb", "CL_ARGB", 0x10B7, 4, {3, 0, 1, 2}, false},
    {"abgr", "CL_ABGR", 0x10C3, 4, {3, 2, 1, 0}, false},
    {"intensity", "CL_INTENSITY", 0x10B8, 1, {0}, false},
    {"luminance", "CL_LUMINANCE", 0x10B9, 1, {0}, false},
    {"depth", "CL_DEPTH", 0x10BD, 1, {0}, false},
    {"rx", "CL_Rx", 0x10BA, 1, {0}, false},
    {"rgx", "CL_RGx", 0x10BB, 2, {0, 1}, false},
    {"rgbx", "CL_RGBx", 0x10BC, 3, {0, 1, 2}, false},
    {"srgb", "CL_sRGB", 0x10BF, 3, {0, 1, 2}, true},
    {"srgbx", "CL_sRGBx", 0x10C0, 3, {0, 1, 2}, true},
    {"srgba", "CL_sRGBA", 0x10C1, 4, {0, 1, 2, 3}, true},
    {"sbgra", "CL_sBGRA", 0x10C2, 4, {2, 1, 0, 3}, true},
};

#define REAL(of) .scalar = (of), .texels = KILN_TEXELS_REAL
#define SIGNED(of) .scalar = (of), .texels = KILN_TEXELS_SIGNED
#define UNSIGNED(of) .scalar = (of), .texels = KILN_TEXELS_UNSIGNED

const kiln_channel_type kiln_channel_types[] = {
    {"unorm8", "", "CL_UNORM_INT8", 0x10D2, REAL(KILN_UCHAR)},
    {"unorm16", "", "CL_UNORM_INT16", 0x10D3, REAL(KILN_USHORT)},
    {"snorm8", "", "CL_SNORM_INT8", 0x10D0, REAL(KILN_CHAR)},
    {"snorm16", "", "CL_SNORM_INT16", 0x10D1, REAL(KILN_SHORT)},
    {"half", "float16", "CL_HALF_FLOAT", 0x10DD, REAL(KILN_HALF)},
    {"float", "float32", "CL_FLOAT", 0x10DE, REAL(KILN_FLOAT)},
    {"int8", "char", "CL_SIGNED_INT8", 0x10D7, SIGNED(KILN_CHAR)},
    {"int16", "short", "CL_SIGNED_INT16", 0x10D8, SIGNED(KILN_SHORT)},
    {"int32", "int", "CL_SIGNED_INT32", 0x10D9, SIGNED(KILN_INT)},
    {"uint8", "uchar", "CL_UNSIGNED_INT8", 0x10DA, UNSIGNED(KILN_UCHAR)},
    {"uint16", "ushort", "CL_UNSIGNED_INT16", 0x10DB, UNSIGNED(KILN_USHORT)},
    {"uint32", "uint", "CL_UNSIGNED_INT32", 0x10DC, UNSIGNED(KILN_UINT)},
    {"unorm565", "565", "CL_UNORM_SHORT_565", 0x10D4, REAL(KILN_USHORT),
     .packed = {{11, 5}, {5, 6}, {0, 5}}},
    {"unorm555", "555", "CL_UNORM_SHORT_555", 0x10D5, REAL(KILN_USHORT),
     .packed = {{10, 5}, {5, 5}, {0, 5}}},
    {"unorm101010", "101010", "CL_UNORM_INT_101010", 0x10D6, REAL(KILN_UINT),
     .packed = {{20, 10}, {10, 10}, {0, 10}}},
    {"unorm101010_2", "101010_2", "CL_UNORM_INT_101010_2", 0x10E0, REAL(KILN_UINT),
     .packed = {{22, 10}, {12, 10}, {2, 10}, {0, 2}}},
};

static bool spells(const char *word, const char *cl_name)
{
    return strcasecmp(word, cl_name) == 0 || strcasecmp(word, cl_name + strlen("CL_")) == 0;
}

const kiln_channel_order *kiln_channel_order_named(const char *name)
{
    for (size_t i = 0; i < KILN_ORDER_COUNT; i++)
        if (spells(name, kiln_channel_orders[i].cl_name))
            return &kiln_channel_orders[i];
    return NULL;
}

static const kiln_channel_type *type_named(const char *name)
{
    for (size_t i = 0; i < KILN_CHANNEL_TYPE_COUNT; i++) {
        const kiln_channel_type *type = &kiln_channel_types[i];
        if (spells(name, type->cl_name) || strcasecmp(name, type->name) == 0 ||
            strcasecmp(name, type->alias) == 0)
            return type;
    }
    return NULL;
}

const kiln_channel_type *kiln_channel_type_for(kiln_texels texels, kiln_scalar scalar)
{
    for (size_t i = 0; i < KILN_CHANNEL_TYPE_COUNT; i++) {
        const kiln_channel_type *type = &kiln_channel_types[i];
        if (type->texels == texels && type->scalar == scalar && !type->packed[0].bits)
            return type;
    }
    return NULL;
}

static kiln_label next_word(const char **text)
{
    static const char gaps[] = ", \t";
    const size_t length = strcspn(*text, gaps);
    kiln_label word;
    kiln_print(word.text, sizeof word.text, "%.*s", (int)length, *text);
    *text += length + strspn(*text + length, gaps);
    return word;
}

static bool refuse_word(const char *word, bool is_order, kiln_error *error)
{
    const size_t count = is_order ? KILN_ORDER_COUNT : KILN_CHANNEL_TYPE_COUNT;
    kiln_error_set(error, KILN_REFUSED, "“%s” is no channel %s. Choose one of", word,
                   is_order ? "order" : "type");
    for (size_t i = 0; i < count; i++)
        kiln_error_append(error, " %s%s",
                          is_order ? kiln_channel_orders[i].name : kiln_channel_types[i].name,
                          i + 1 < count ? "," : ".");
    return false;
}

bool kiln_pixel_parse(const char *text, kiln_pixel *pixel, kiln_error *error)
{
    text = kiln_skip_spaces(text);
    const kiln_label order = next_word(&text);
    const kiln_label type = next_word(&text);
    if (!*type.text || *text)
        return kiln_refuse(error, "Give a channel order and a channel type, as in r,unorm8.");
    const kiln_pixel named = {kiln_channel_order_named(order.text), type_named(type.text)};
    if (!named.order)
        return refuse_word(order.text, true, error);
    if (!named.type)
        return refuse_word(type.text, false, error);
    *pixel = named;
    return true;
}

kiln_pixel kiln_pixel_of_codes(unsigned order, unsigned type)
{
    for (size_t i = 0; i < KILN_ORDER_COUNT; i++)
        for (size_t k = 0; k < KILN_CHANNEL_TYPE_COUNT; k++)
            if (kiln_channel_orders[i].code == order && kiln_channel_types[k].code == type)
                return (kiln_pixel){&kiln_channel_orders[i], &kiln_channel_types[k]};
    return (kiln_pixel){0};
}

kiln_label kiln_pixel_name(kiln_pixel pixel)
{
    kiln_label label;
    kiln_print(label.text, sizeof label.text, "%s,%s", pixel.order->name, pixel.type->name);
    return label;
}

kiln_type kiln_pixel_element(kiln_pixel pixel)
{
    return (kiln_type){.scalar = pixel.type->scalar,
                       .components = kiln_pixel_is_packed(pixel) ? 1 : pixel.order->channels};
}
