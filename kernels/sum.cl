// Adds up an array. Many values must become one, so the work-items have to cooperate.

#ifndef PARTS
#define PARTS 1024 // the most pieces that the array is shared out in
#endif

void add_atomically(volatile global float *total, float value);
float group_sum(float value, local float *tree);
float lane_sum(const float16 *v);

// naive: atomics. Right, but every work-item queues for the same address.
kernel void sum(global const float *x, global float *total, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        add_atomically(total, x[i]);
}

// tree: a work-group adds its values in local memory, and only one of its work-items queues.
kernel void sum_tree(global const float *x, global float *total, ulong n, local float *tree)
{
    size_t i = get_global_id(0);
    float all = group_sum(i < n ? x[i] : 0, tree);
    if (get_local_id(0) == 0)
        add_atomically(total, all);
}

// strided: each work-item first adds many elements by itself, so there are far fewer trees.
// It steps by the whole range, which keeps neighbours on neighbouring addresses.
kernel void sum_strided(global const float *x, global float *total, ulong n, local float *tree)
{
    float mine = 0;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        mine += x[i];
    float all = group_sum(mine, tree);
    if (get_local_id(0) == 0)
        add_atomically(total, all);
}

// tuned, for a GPU: 16-byte loads, four of them under way at once, and no atomics.
kernel void sum_gpu(global const float *x, global float *partial, ulong n, local float *tree)
{
    global const float4 *x4 = (global const float4 *)x;
    size_t size = get_local_size(0), v = get_group_id(0) * 4 * size + get_local_id(0);
    float4 mine = 0;
    for (; v + 3 * size < n / 4; v += 4 * get_global_size(0))
        mine += (x4[v] + x4[v + size]) + (x4[v + 2 * size] + x4[v + 3 * size]);
    for (; v < n / 4; v += size)
        mine += x4[v];
    for (size_t i = n / 4 * 4 + get_global_id(0); i < n; i += get_global_size(0))
        mine.x += x[i];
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
kernel void sum_cpu(global const float *x, global float *partial, ulong n, uint parts)
{
    size_t part = get_global_id(0), length = (n / parts / 32 + 1) * 32;
    if (part >= parts)
        return;
    size_t i = part * length, end = min((ulong)i + length, n);
    float16 even = 0, odd = 0;
    for (; i + 32 <= end; i += 32) {
        global const unaligned16 *x16 = (global const unaligned16 *)(x + i);
        even += x16[0].lanes;
        odd += x16[1].lanes;
    }
    even += odd;
    float mine = lane_sum(&even);
    for (; i < end; i++)
        mine += x[i];
    partial[part] = mine;
}
