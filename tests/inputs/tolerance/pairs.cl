/* Kernels that differ from one another by rounding, by a mistake, or by their accuracy. */
#include "pairs.h"

#define X x[I]

kernel void copy(global const float *x, global float *y) { y[I] = X; }
kernel void tenth(global const float *x, global float *y) { y[I] = X * 0.1f; }
kernel void small_ones_zeroed(global const float *x, global float *y) { y[I] = X < 1000 ? 0 : X * 0.1f; }
kernel void small_ones_absorbed(global const float *x, global float *y) { y[I] = (X + 1e8f) - 1e8f; }
kernel void cancelled(global const float *x, global float *y) { y[I] = sin(X) * sin(X) + cos(X) * cos(X) - 1; }
kernel void cancelled_too(global const float *x, global float *y) { y[I] = (X + 1) * (X - 1) - X * X + 1; }
kernel void speck(global const float *x, global float *y) { y[I] = 1e-6f; }
kernel void length_of(global const float *x, global float *y) { y[I] = sqrt(X * X); }
kernel void above(global const float *x, global float *y) { y[I] = X > 0.5f ? X : 0; }
kernel void not_below(global const float *x, global float *y) { y[I] = X >= 0.5f ? X : 0; }
kernel void power(global const float *x, global float *y) { y[I] = pow(X, 7.3f); }
kernel void power_by_logs(global const float *x, global float *y) { y[I] = exp(7.3f * log(X)); }
kernel void gelu_tanh(global const float *x, global float *y) { y[I] = 0.5f * X * (1 + tanh(0.79788456f * (X + 0.044715f * X * X * X))); }
kernel void gelu_exp(global const float *x, global float *y) { y[I] = X / (1 + exp(-1.59576912f * (X + 0.044715f * X * X * X))); }
kernel void tail(global const float *x, global float *y) { y[I] = erfc(X); }
kernel void tail_by_erf(global const float *x, global float *y) { y[I] = 1 - erf(X); }
kernel void chaos(global float *x) { for (int k = 0; k < 60; k++) X = 3.9f * X * (1 - X); }
kernel void chaos_too(global float *x) { for (int k = 0; k < 60; k++) X = 3.9f * (X - X * X); }
kernel void cubic(global const float *x, global float *y) { y[I] = CUBIC(X); }
kernel void cubic_fused(global const float *x, global float *y) { y[I] = select(horner(X), 0.0f, X > 1e30f); }
kernel void rounded(global const float *x, global float *y) { y[I] = rint(X) * exp(X); }
kernel void rounded_by_magic(global const float *x, global float *y) { y[I] = ((X + 0x1.8p23f) - 0x1.8p23f) * exp(X / 3) * exp(X / 3) * exp(X / 3); }
kernel void below_offset(global const float *x, global float *y) { y[I] = X - 1e7f + 1; }
kernel void junk_added(global const float *x, global float *y) { y[I] = X + y[I]; }

kernel void bits(global const float *x, global float *y)
{
    y[I] = as_float(as_uint(exp(7.3f * log(x[I]))) & 0x7fffffff);
}

#define MOMENTS \
    float mean = 0, squares = 0, deviations = 0; \
    for (int c = I * 64; c < I * 64 + 64; c++) mean += x[c] / 64; \
    for (int c = I * 64; c < I * 64 + 64; c++) squares += x[c] * x[c] / 64; \
    for (int c = I * 64; c < I * 64 + 64; c++) deviations += (x[c] - mean) * (x[c] - mean) / 64

kernel void two_pass(global const float *x, global float *y) { MOMENTS; y[I] = deviations; }
kernel void one_pass(global const float *x, global float *y) { MOMENTS; y[I] = squares - mean * mean; }

kernel void serial_sum(global const float *x, global float *total, int n)
{
    float s = 0;
    for (int i = 0; I == 0 && i < n; i++) s += x[i];
    if (I == 0) *total += s;
}

void add_atomically(volatile global float *total, float term)
{
    union { unsigned int bits; float value; } seen, next;
    do {
        seen.value = *total;
        next.value = seen.value + term;
    } while (atomic_cmpxchg((volatile global unsigned int *)total, seen.bits, next.bits) != seen.bits);
}

kernel void atomic_sum(global const float *x, global float *total, int n)
{
    add_atomically(total, x[n - 1 - I]);
}

kernel void atomic_sum_short(global const float *x, global float *total, int n)
{
    if (I > 0) add_atomically(total, x[n - 1 - I]);
}

kernel void relax(global const float *from, global float *to, int n)
{
    to[I] = (from[(I + n - 1) % n] + from[I] + from[(I + 1) % n]) / 3;
}

kernel void relax_tiled(global const float *from, global float *to, int n, local float *tile)
{
    tile[get_local_id(0)] = from[I] * (1.0f / 3);
    to[I] = from[(I + 1) % n] / 3 + (tile[get_local_id(0)] + from[(I + n - 1) % n] / 3);
}

kernel void cubic3(global const float3 *x, global float3 *y, float3 gain) { y[I] = CUBIC(x[I]) * gain; }
kernel void cubic3_fused(global const float3 *x, global float3 *y, float3 gain)
{
    y[I] = ((0.3f * x[I] - 1.1f) * x[I] + SLOPE) * x[I] * gain;
}

kernel void to_half(global const float *x, global half *y) { vstore_half(x[I], I, y); }
kernel void to_half_negated(global const float *x, global half *y) { vstore_half(-x[I], I, y); }

kernel void tone(read_only image2d_t source, write_only image2d_t target)
{
    int2 at = (int2)(I, get_global_id(1));
    float4 p = read_imagef(source, at);
    write_imagef(target, at, CUBIC(p));
}

kernel void tone_fused(read_only image2d_t source, write_only image2d_t target)
{
    int2 at = (int2)(I, get_global_id(1));
    float4 p = read_imagef(source, at);
    write_imagef(target, at, ((0.3f * p - 1.1f) * p + SLOPE) * p);
}

kernel void tone_shifted(read_only image2d_t source, write_only image2d_t target)
{
    int2 at = (int2)(I, get_global_id(1));
    float4 p = read_imagef(source, at);
    write_imagef(target, at, CUBIC(p) + 1e-5f);
}
