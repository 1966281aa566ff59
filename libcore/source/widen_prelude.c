/* Stand-ins for the built-in functions that do not take doubles as they take floats. */
#include "source/widen.h"

#include "base/bounds.h"

#include <string.h>

/* A pointer that was widened apart from its array would read past the end, so it must not build. */
static const char basics[] = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                             "#ifdef cl_khr_int64_base_atomics\n"
                             "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n"
                             "#endif\n"
                             "#pragma clang diagnostic error \"-Wincompatible-pointer-types\"\n"
                             "#define kiln_divide(a, b) ((a) / (b))\n"
                             "#define kiln_recip(a) (1 / (a))\n"
                             "#define kiln_select(a, b, c) ((c) ? (b) : (a))\n";

/* Pixels and coordinates stay floats. */
static const char images[] =
    "#define KILN_READ __attribute__((overloadable)) double4 kiln_read_imagef\n"
    "#define KILN_READ_AT(image_t, n) KILN_READ(image_t image, int##n at) \\\n"
    "    { return convert_double4(read_imagef(image, at)); }\n"
    "#define KILN_SAMPLE(image_t, n) KILN_READ(image_t image, sampler_t sampler, int##n at) \\\n"
    "    { return convert_double4(read_imagef(image, sampler, at)); } \\\n"
    "    KILN_READ(image_t image, sampler_t sampler, double##n at) \\\n"
    "    { return convert_double4(read_imagef(image, sampler, convert_float##n(at))); }\n"
    "#define KILN_WRITE_AT(image_t, n) __attribute__((overloadable)) \\\n"
    "    void kiln_write_imagef(image_t image, int##n at, double4 pixel) \\\n"
    "    { write_imagef(image, at, convert_float4(pixel)); }\n";

static const char exchanges[] =
    "#define KILN_EXCHANGE(space, type, value) __attribute__((overloadable)) \\\n"
    "    type kiln_atomic_xchg(volatile space type *p, type v) { return value; }\n"
    "#define KILN_EXCHANGES(space) \\\n"
    "    KILN_EXCHANGE(space, int, atomic_xchg(p, v)) \\\n"
    "    KILN_EXCHANGE(space, uint, atomic_xchg(p, v)) \\\n"
    "    KILN_EXCHANGE(space, double, as_double(atom_xchg((volatile space long *)p, as_long(v))))\n"
    "KILN_EXCHANGES(global) KILN_EXCHANGES(local)\n";

/* A float beside a double would make a call of fmax() and its kin ambiguous. */
static const char *half_loader(kiln_pool *pool, const char *name, const char *width)
{
    return kiln_pool_print(pool, "#define kiln_%s%s(i, p) convert_double%s(%s%s(i, p))\n", name,
                           width, width, name, width);
}

/* A kernel that looks at a float's bits is not run in double, but those beside it must build. */
static const char *bit_cast(kiln_pool *pool, const char *scalar, const char *width)
{
    const char *type = kiln_pool_print(pool, "%s%s", scalar, width);
    return kiln_pool_print(pool,
                           "#define kiln_as_%s(x) "
                           "as_%s(__builtin_choose_expr(sizeof(x) == sizeof(%s), x, (%s)0))\n",
                           type, type, type, type);
}

/* A device may lack what a stand-in needs, so it comes only with a source that calls it. */
static const char *if_used(const kiln_source *source, const char *name, const char *stand_in)
{
    for (size_t i = 0; i < source->file_count; i++)
        if (strstr(source->files[i].text, name))
            return stand_in;
    return "";
}

static const char *image_stand_ins(kiln_pool *pool, const kiln_source *source)
{
    static const char *const kinds[][2] = {{"image1d_t", ""},        {"image1d_buffer_t", ""},
                                           {"image1d_array_t", "2"}, {"image2d_t", "2"},
                                           {"image2d_array_t", "4"}, {"image3d_t", "4"}};
    const char *text = images;
    for (size_t i = 0; i < KILN_LENGTH(kinds); i++) {
        const char *kind = kiln_pool_print(pool, "%s, %s", kinds[i][0], kinds[i][1]);
        const char *sampled = kiln_pool_print(pool, "KILN_SAMPLE(read_only %s)", kind);
        const char *both = kiln_pool_print(
            pool, "KILN_READ_AT(read_write %s) KILN_WRITE_AT(read_write %s)", kind, kind);
        const char *all = kiln_pool_print(
            pool,
            "KILN_READ_AT(read_only %s) %s\n#if %s\nKILN_WRITE_AT(write_only %s)\n#endif\n"
            "#if __OPENCL_C_VERSION__ == 200 || defined __opencl_c_read_write_images\n%s\n#endif\n",
            kind, strstr(kind, "buffer") ? "" : sampled,
            strstr(kind, "3d") ? "defined cl_khr_3d_image_writes" : "1", kind,
            if_used(source, "read_write", both));
        text = kiln_pool_print(pool, "%s%s", text, if_used(source, kinds[i][0], all));
    }
    return if_used(source, "_imagef", text);
}

const char *kiln_widen_prelude(kiln_pool *pool, const kiln_source *source)
{
    static const char *const widths[] = {"", "2", "3", "4", "8", "16", NULL};
    const char *text = kiln_pool_print(pool, "%s%s%s", basics, image_stand_ins(pool, source),
                                       if_used(source, "atomic_xchg", exchanges));
    for (const char *const *width = widths; *width; width++)
        text = kiln_pool_print(pool, "%s%s%s%s%s", text, half_loader(pool, "vload_half", *width),
                               half_loader(pool, "vloada_half", *width),
                               bit_cast(pool, "int", *width), bit_cast(pool, "uint", *width));
    return text;
}
