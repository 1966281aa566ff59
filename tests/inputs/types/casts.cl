/* Ways in which kernels reach the numbers behind a pointer to bytes. Each doubles its input. */
#ifndef T
#define T float
#endif
#if defined(WIDE) && WIDE > 1
#define load(address) vload2(0, (global const double *)(address)).x
#else
#define load(address) *(__global const T *)(address)
#endif
#define result *(__global T *)(dst + at)
typedef T number;

kernel void by_macro(global const uchar *src, global uchar *dst)
{
    int at = get_global_id(0) * (int)sizeof(T);
    result = 2 * load(src + at);
}

kernel void by_offset(global void *src, ulong offset, global char *dst)
{
    src = (global void *)((global char *)src + offset);
    global char *row = dst + offset;
    global float *x = (global float *)((global char *)src + 0);
    *((global float *)(row + 4 * get_global_id(0))) = 2 * x[get_global_id(0)];
}

void twice(int i, global const void *from, global number *to)
{
    global const number *typed = from;
    to[i] = 2 * typed[i];
}

kernel void by_call(global const void *src, global void *dst)
{
    twice(get_global_id(0), src, dst);
}

__attribute__((overloadable)) float element(global const char *from, size_t i)
{
    return ((global const float *)from)[i];
}

__attribute__((overloadable)) float element(global const char *from)
{
    return element(from, get_global_id(0));
}

kernel void by_overload(global const char *src, global char *dst)
{
    ((global float *)dst)[get_global_id(0)] = 2 * element(src);
}

kernel void by_address(global const char *src, global char *dst)
{
    size_t i = get_global_id(0);
    *(global float *)&dst[4 * i] = 2 * vload_half(i, (global const half *)src);
}

kernel void plain(global const float *src, global float *dst)
{
    dst[get_global_id(0)] = 2 * src[get_global_id(0)];
}

kernel void slightly_off(global const char *src, global char *dst)
{
    ((global float *)dst)[get_global_id(0)] = 2.002f * ((global const float *)src)[get_global_id(0)];
}

kernel void positive_only(global const char *src, global char *dst)
{
    size_t i = get_global_id(0);
    ((global float *)dst)[i] = 2 * fabs(((global const float *)src)[i]);
}

/* These have real bytes, or nothing that tells what they have. */
kernel void invert_words(global const uchar *src, global uchar *dst)
{
    ((global uint *)dst)[get_global_id(0)] = ~((global const uint *)src)[get_global_id(0)];
}

kernel void copy_wide(global const uchar *src, global uchar *dst)
{
    ((global float4 *)dst)[get_global_id(0)] = ((global const float4 *)src)[get_global_id(0)];
}

kernel void copy_bytes(global const uchar *src, global uchar *dst)
{
    dst[get_global_id(0)] = src[get_global_id(0)];
}

kernel void either(global const void *src, global void *dst, int is_real, local char *spare)
{
    size_t i = get_global_id(0);
    if (is_real)
        ((global float *)dst)[i] = 2 * ((global const float *)src)[i];
    else
        ((global int *)dst)[i] = 2 * ((global const int *)src)[i];
}
