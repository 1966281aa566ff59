/* Compiled in front of every source that is checked: see prelude.h. Names start with two
 * underscores, to keep clear of the user's own and of -D. */
#pragma clang system_header

/* Oclgrind has it precompiled only for OpenCL C 1.2 and 2.0, and otherwise includes it after this. */
#ifndef _OPENCL_H_
#include "/remapped/opencl-c.h"
#endif

/* OpenCL C 1.1 has no "static". */
#define __KILN_LOCAL inline __attribute__((__internal_linkage__))
/* Inlined without lines of its own, so that Oclgrind blames the caller's. */
#define __KILN_INLINE __KILN_LOCAL __attribute__((__always_inline__, __nodebug__))
#define __KILN_OVERLOAD __KILN_INLINE __attribute__((__overloadable__))
/* Preferred to the built-in function of the same name and parameters. */
#define __KILN_INSTEAD __KILN_OVERLOAD __attribute__((__enable_if__(1, "")))

__KILN_INLINE void __kiln_signal(ulong __signal, ulong __detail)
{
    *(volatile global char *)((__KILN_FIRST_SIGNAL + __signal) << __KILN_OFFSET_BITS | __detail) = 0;
}

/* Clang's sanitizer calls it by this name. */
inline __attribute__((__always_inline__, __nodebug__)) void __ubsan_handle_divrem_overflow_minimal(void)
{
    __kiln_signal(__KILN_ZERO_DIVISOR, 0);
}

/* Oclgrind takes whatever comes from an image for unset, at random. Its shuffle() reads the values
 * of components 4 to 7 but the marks of 0 to 3, which clears them. */
__KILN_INLINE int4 __kiln_set(int4 __value)
{
    union {
        int8 __whole;
        int4 __halves[2];
    } __both;
    __both.__halves[0] = 0;
    __both.__halves[1] = __value;
    return shuffle(__both.__whole, (uint4)(4, 5, 6, 7));
}

#define __KILN_QUERY(name, access) \
    __KILN_LOCAL int __kiln_##access##name(access image2d_t __image) \
    { \
        return __kiln_set(name(__image))[0]; \
    } \
    __KILN_INSTEAD int name(access image2d_t __image) { return __kiln_##access##name(__image); }

#define __KILN_QUERIES(access) \
    __KILN_QUERY(get_image_width, access) \
    __KILN_QUERY(get_image_height, access) \
    __KILN_QUERY(get_image_channel_order, access) \
    __KILN_QUERY(get_image_channel_data_type, access) \
    __KILN_INSTEAD int2 get_image_dim(access image2d_t __image) \
    { \
        return (int2)(get_image_width(__image), get_image_height(__image)); \
    } \
    __KILN_OVERLOAD bool __kiln_holds(access image2d_t __image, int2 __at, ulong __signal) \
    { \
        if ((uint)__at[0] < (uint)get_image_width(__image) && (uint)__at[1] < (uint)get_image_height(__image)) \
            return true; \
        const long __half_range = 1L << (__KILN_COORDINATE_BITS - 1); \
        const long __x = clamp((long)__at[0], -__half_range, __half_range - 1) + __half_range; \
        const long __y = clamp((long)__at[1], -__half_range, __half_range - 1) + __half_range; \
        __kiln_signal(__signal, (ulong)(__y << __KILN_COORDINATE_BITS | __x)); \
        return false; \
    }

/* A sampler is opaque, but those with the same flags are one object. */
#define __KILN_TRY(__flags) \
    { \
        const sampler_t __known = (__flags); \
        if (__builtin_astype(__known, size_t) == __builtin_astype(__sampler, size_t)) \
            return (__flags); \
    }
#define __KILN_TRY_ADDRESSINGS(__flags) \
    __KILN_TRY(__flags | CLK_ADDRESS_CLAMP_TO_EDGE) \
    __KILN_TRY(__flags | CLK_ADDRESS_CLAMP) \
    __KILN_TRY(__flags | CLK_ADDRESS_NONE) \
    __KILN_TRY(__flags | CLK_ADDRESS_REPEAT) \
    __KILN_TRY(__flags | CLK_ADDRESS_MIRRORED_REPEAT)
#define __KILN_TRY_FILTER(filter) \
    __KILN_TRY_ADDRESSINGS(filter | CLK_NORMALIZED_COORDS_FALSE) \
    __KILN_TRY_ADDRESSINGS(filter | CLK_NORMALIZED_COORDS_TRUE)

__KILN_LOCAL int __kiln_flags(sampler_t __sampler)
{
    __KILN_TRY_FILTER(CLK_FILTER_NEAREST)
    __KILN_TRY_FILTER(CLK_FILTER_LINEAR)
    __KILN_TRY_FILTER(0)
    return CLK_ADDRESS_CLAMP;
}

/* Gives the addressing mode. */
__KILN_INLINE int __kiln_vet(sampler_t __sampler, bool __whole_coordinates, bool __whole_pixels)
{
    const int __flags = __kiln_flags(__sampler);
    const int __addressing = __flags & ~(CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST | CLK_FILTER_LINEAR);
    if (__flags & CLK_NORMALIZED_COORDS_TRUE) {
        if (__whole_coordinates)
            __kiln_signal(__KILN_NORMALIZED_INTEGERS, 0);
    } else if (__addressing == CLK_ADDRESS_REPEAT || __addressing == CLK_ADDRESS_MIRRORED_REPEAT) {
        __kiln_signal(__KILN_UNNORMALIZED_REPEAT, 0);
    }
    if ((__flags & CLK_FILTER_LINEAR) && (__whole_coordinates || __whole_pixels))
        __kiln_signal(__KILN_FILTERED_INTEGERS, 0);
    return __addressing;
}

#define __KILN_READ(pixel, call) as_##pixel(__kiln_set(as_int4(call)))

#define __KILN_SAMPLED(read, pixel, is_whole) \
    __KILN_OVERLOAD pixel __kiln_##read(read_only image2d_t __image, sampler_t __sampler, int2 __at) \
    { \
        if (__kiln_vet(__sampler, true, is_whole) == CLK_ADDRESS_NONE && \
            !__kiln_holds(__image, __at, __KILN_PIXEL_READ)) \
            return 0; \
        return __KILN_READ(pixel, read(__image, __sampler, __at)); \
    } \
    __KILN_OVERLOAD pixel __kiln_##read(read_only image2d_t __image, sampler_t __sampler, float2 __at) \
    { \
        __kiln_vet(__sampler, false, is_whole); \
        return __KILN_READ(pixel, read(__image, __sampler, __at)); \
    } \
    __KILN_INSTEAD pixel read(read_only image2d_t __image, sampler_t __sampler, int2 __at) \
    { \
        return __kiln_##read(__image, __sampler, __at); \
    } \
    __KILN_INSTEAD pixel read(read_only image2d_t __image, sampler_t __sampler, float2 __at) \
    { \
        return __kiln_##read(__image, __sampler, __at); \
    }

#define __KILN_UNSAMPLED(read, pixel, access) \
    __KILN_OVERLOAD pixel __kiln_##read(access image2d_t __image, int2 __at) \
    { \
        if (!__kiln_holds(__image, __at, __KILN_PIXEL_READ)) \
            return 0; \
        return __KILN_READ(pixel, read(__image, __at)); \
    } \
    __KILN_INSTEAD pixel read(access image2d_t __image, int2 __at) \
    { \
        return __kiln_##read(__image, __at); \
    }

#define __KILN_WRITE(write, pixel, access) \
    __KILN_OVERLOAD void __kiln_##write(access image2d_t __image, int2 __at, pixel __colour) \
    { \
        if (__kiln_holds(__image, __at, __KILN_PIXEL_WRITE)) \
            write(__image, __at, __colour); \
    } \
    __KILN_INSTEAD void write(access image2d_t __image, int2 __at, pixel __colour) \
    { \
        __kiln_##write(__image, __at, __colour); \
    }

#define __KILN_EACH_PIXEL(define, stem, access) \
    define(stem##f, float4, access) define(stem##i, int4, access) define(stem##ui, uint4, access)

__KILN_QUERIES(__read_only)
__KILN_QUERIES(__write_only)
__KILN_SAMPLED(read_imagef, float4, false)
__KILN_SAMPLED(read_imagei, int4, true)
__KILN_SAMPLED(read_imageui, uint4, true)
__KILN_EACH_PIXEL(__KILN_WRITE, write_image, __write_only)
#if __OPENCL_C_VERSION__ >= 120
__KILN_EACH_PIXEL(__KILN_UNSAMPLED, read_image, __read_only)
#endif
#if __OPENCL_C_VERSION__ == 200
__KILN_QUERIES(__read_write)
__KILN_EACH_PIXEL(__KILN_UNSAMPLED, read_image, __read_write)
__KILN_EACH_PIXEL(__KILN_WRITE, write_image, __read_write)
#endif
