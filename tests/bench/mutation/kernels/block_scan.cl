// Running sums that start again in each block.
#define SCAN_BLOCK 64

kernel void ref(global const float *in, global float *prefix, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float s = 0;
    for (int j = i - i % SCAN_BLOCK; j <= i; j++)
        s += in[j];
    prefix[i] = s;
}

kernel void original(global const float *in, global float *prefix, int n)
{
    local float buf[SCAN_BLOCK];
    int gid = get_global_id(0), lid = get_local_id(0);
    buf[lid] = gid < n ? in[gid] : 0.0f;
    for (int d = 1; d < SCAN_BLOCK; d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float before = lid >= d ? buf[lid - d] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        buf[lid] += before;
    }
    if (gid < n)
        prefix[gid] = buf[lid];
}
// bug barrier #1: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug barrier #2: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug bounds: lid >= d ==> lid > d
// bug bounds: d < SCAN_BLOCK ==> d < SCAN_BLOCK / 2
// bug guard: if (gid < n) ==>
// bug barrier: buf[lid] = gid < n ? in[gid] : 0.0f; ==> if (gid >= n) return; buf[lid] = in[gid];

kernel void rewrite_sklansky(global const float *in, global float *prefix, int n)
{
    local float buf[SCAN_BLOCK];
    int gid = get_global_id(0), lid = get_local_id(0);
    buf[lid] = gid < n ? in[gid] : 0.0f;
    for (int d = 1; d < SCAN_BLOCK; d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid & d)
            buf[lid] += buf[(lid & ~(d - 1)) - 1];
    }
    if (gid < n)
        prefix[gid] = buf[lid];
}

kernel void rewrite_serial_blocks(global const float *in, global float *prefix, int n)
{
    int first = get_global_id(0) * SCAN_BLOCK;
    float s = 0.0f;
    for (int j = first; j < min(first + SCAN_BLOCK, n); j++) {
        s += in[j];
        prefix[j] = s;
    }
}
