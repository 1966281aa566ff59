#include "body.h"

typedef struct { float x, y; } point;
typedef struct __attribute__((packed)) { uchar tag; float value; ushort count; } tight;
struct block { half scale; signed char steps[6]; };
typedef union { int whole; float real; } either;
typedef struct { int key; either payload; } variant;
typedef struct { int width; float4 weights; struct spring spring; float steps[2]; } options;

kernel void keep_body(global body *x) {}
kernel void keep_point(global point *x) {}
kernel void keep_tight(global tight *x) {}
kernel void keep_unions(global either *x, global variant *y) {}

kernel void advance(global const body *in, global body *out, float dt)
{
    size_t i = get_global_id(0);
    body b = in[i];
    b.pos += dt * b.inner.path[1];
    b.marks[2] += b.kind;
    b.springs[1].length *= b.mass;
    b.inner.id -= b.age;
#if BUG
    b.springs[1].end += i == 5;
#endif
    out[i] = b;
}

kernel void turn(global const point *in, global point *out, int n)
{
    int i = get_global_id(0);
    if (i < n) {
        out[i].x = -in[i].y;
        out[i].y = in[i].x / 3;
    }
}

kernel void turn_by_product(global const point *in, global point *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = (point){-in[i].y, in[i].x * (1 / 3.f)};
}

kernel void turn_positive(global const point *in, global point *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = (point){-in[i].y, fabs(in[i].x) / 3};
}

kernel void turn_too_far(global const point *in, global point *out, int n)
{
    int i = get_global_id(0);
    out[i] = (point){-in[i + 1].y, in[i].x / 3};
}

kernel void cancel(global const point *in, global point *out)
{
    point p = in[get_global_id(0)];
    out[get_global_id(0)] = (point){p.x * p.x - p.y * p.y, p.y};
}

kernel void cancel_factored(global const point *in, global point *out)
{
    point p = in[get_global_id(0)];
    out[get_global_id(0)] = (point){(p.x - p.y) * (p.x + p.y), p.y};
}

kernel void pack(global tight *out)
{
    int i = get_global_id(0);
    out[i].tag = 160 + i; /* one of them equals the poison */
    out[i].value = i / 4.f;
    if (i != 7)
        out[i].count = 1000 * i;
}

kernel void dequantise(global const void *blocks, global float *out)
{
    size_t i = get_global_id(0);
    global const struct block *b = (global const struct block *)blocks + i / 6;
    out[i] = vload_half(0, &b->scale) * b->steps[i % 6];
}

kernel void weigh(global float *out, options p)
{
    int i = get_global_id(0);
    out[i] += p.weights.y * i + p.spring.length + p.spring.end + p.steps[i % 2] + p.width;
}

kernel void gather(global const point *in, global point *out, global int *count)
{
    out[get_global_size(0) - 1 - atomic_inc(count)] = in[get_global_id(0)];
}

kernel void halve(global point *x)
{
    x[get_global_id(0)].x /= 2;
}

kernel void count_large(global const int *in, global variant *totals)
{
    if (in[get_global_id(0)] > 50)
        atomic_inc(&totals->key);
}
