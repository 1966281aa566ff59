// One partial dot product for each block of the arrays.
#define BLOCK_SIZE 128

__kernel void ref(__global const float *u, __global const float *v, __global float *partial, uint size)
{
    uint block = get_global_id(0);
    if (block >= (size + BLOCK_SIZE - 1) / BLOCK_SIZE) return;
    float s = 0;
    for (uint i = block * BLOCK_SIZE; i < min(size, (block + 1) * BLOCK_SIZE); i++)
        s += u[i] * v[i];
    partial[block] = s;
}

__kernel void original(__global const float *u, __global const float *v, __global float *partial, uint size)
{
    __local float sdata[BLOCK_SIZE];
    uint tid = get_local_id(0), i = get_group_id(0) * BLOCK_SIZE + tid;
    sdata[tid] = 0.0f;
    if (i < size) sdata[tid] = u[i] * v[i];
    for (uint s = BLOCK_SIZE / 2; s > 0; s >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (tid < s) sdata[tid] += sdata[tid + s];
    }
    if (tid == 0 && i < size) partial[get_group_id(0)] = sdata[0];
}
// bug initial: sdata[tid] = 0.0f; ==>
// bug bounds: if (i < size) sdata ==> if (i <= size) sdata
// bug bounds: tid < s ==> tid <= s
// bug barrier: barrier(CLK_LOCAL_MEM_FENCE); ==> if (s >= 32) barrier(CLK_LOCAL_MEM_FENCE);
// bug index: v[i] ==> v[tid]
// bug accumulate: = sdata[0] ==> += sdata[0]

__kernel void rewrite_interleaved(__global const float *u, __global const float *v, __global float *partial, uint size)
{
    __local float sdata[BLOCK_SIZE];
    uint tid = get_local_id(0), i = get_global_id(0);
    sdata[tid] = i < size ? u[i] * v[i] : 0.0f;
    for (uint s = 1; s < BLOCK_SIZE; s *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (tid % (2 * s) == 0) sdata[tid] += sdata[tid + s];
    }
    if (tid == 0 && i < size) partial[get_group_id(0)] = sdata[0];
}

__kernel __attribute__((reqd_work_group_size(32, 1, 1))) void rewrite_narrow_group(__global const float *u, __global const float *v, __global float *partial, uint size)
{
    __local float lanes[32];
    uint tid = get_local_id(0), first = get_group_id(0) * BLOCK_SIZE;
    float s = 0.0f;
    for (uint i = first + tid; i < min(size, first + BLOCK_SIZE); i += 32)
        s = fma(u[i], v[i], s);
    lanes[tid] = s;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (tid == 0 && first < size) {
        for (int lane = 1; lane < 32; lane++)
            s += lanes[lane];
        partial[get_group_id(0)] = s;
    }
}
