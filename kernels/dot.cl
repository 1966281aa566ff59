// The dot product of two arrays: a sum whose terms are multiplied as they are read.

#ifndef PARTS
#define PARTS 1024 // the most pieces that the arrays are shared out in
#endif

void add_atomically(volatile global float *total, float value);
float group_sum(float value, local float *tree);
float lane_sum(const float16 *v);

// naive: atomics. Right, but every work-item queues for the same address.
kernel void dot_product(global const float *x, global const float *y, global float *total, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        add_atomically(total, x[i] * y[i]);
}

// tree: a work-group adds its products in local memory, and only one of its work-items queues.
kernel void dot_tree(global const float *x, global const float *y, global float *total, ulong n,
                     local float *tree)
{
    size_t i = get_global_id(0);
    float all = group_sum(i < n ? x[i] * y[i] : 0, tree);
    if (get_local_id(0) == 0)
        add_atomically(total, all);
}

// strided: each work-item first adds many products by itself, so there are far fewer trees.
kernel void dot_strided(global const float *x, global const float *y, global float *total, ulong n,
                        local float *tree)
{
    float mine = 0;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        mine += x[i] * y[i];
    float all = group_sum(mine, tree);
    if (get_local_id(0) == 0)
        add_atomically(total, all);
}

// tuned, for a GPU: 16-byte loads, four of them under way at once, and no atomics.
kernel void dot_gpu(global const float *x, global const float *y, global float *partial, ulong n,
                    local float *tree)
{
    global const float4 *x4 = (global const float4 *)x, *y4 = (global const float4 *)y;
    size_t size = get_local_size(0), v = get_group_id(0) * 2 * size + get_local_id(0);
    float4 mine = 0;
    for (; v + size < n / 4; v += 2 * get_global_size(0))
        mine += x4[v] * y4[v] + x4[v + size] * y4[v + size];
    if (v < n / 4)
        mine += x4[v] * y4[v];
    for (size_t i = n / 4 * 4 + get_global_id(0); i < n; i += get_global_size(0))
        mine.x += x[i] * y[i];
    float all = group_sum(mine.x + mine.y + mine.z + mine.w, tree);
    if (get_local_id(0) == 0)
        partial[get_group_id(0)] = all;
}

// 16 floats at any address. vload16() would do, but Clang warns of every call that passes a vector
// wider than the processor's registers.
typedef struct __attribute__((packed, aligned(4))) {
    float16 lanes;
} unaligned16;

// tuned, for a CPU: each work-item streams through one unbroken piece, with vectors.
kernel void dot_cpu(global const float *x, global const float *y, global float *partial, ulong n,
                    uint parts)
{
    size_t part = get_global_id(0), length = (n / parts / 16 + 1) * 16;
    if (part >= parts)
        return;
    size_t i = part * length, end = min((ulong)i + length, n);
    global const unaligned16 *x16 = (global const unaligned16 *)x;
    global const unaligned16 *y16 = (global const unaligned16 *)y;
    float16 sums = 0;
    for (; i + 16 <= end; i += 16)
        sums += x16[i / 16].lanes * y16[i / 16].lanes;
    float mine = lane_sum(&sums);
    for (; i < end; i++)
        mine += x[i] * y[i];
    partial[part] = mine;
}
