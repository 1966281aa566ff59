// Kernels for arrays that are missing, passed twice, or passed from an offset.

kernel void add(global const float *a, global const float *b, global float *c)
{
    c[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
}
kernel void twice(global float *out, global const float *in) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }
kernel void twice_too(global float *out, global const float *in) { out[get_global_id(0)] = in[get_global_id(0)] * 2; }
kernel void thrice(global float *out, global const float *in) { out[get_global_id(0)] = 3 * in[get_global_id(0)]; }
kernel void twice_by_four(global float4 *out, global const float4 *in) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }

// An optional output, and a kernel that forgets that its bias is optional.
kernel void scale_and_keep(global const float *in, global float *kept, global float *out)
{
    out[get_global_id(0)] = 2 * in[get_global_id(0)];
    if (kept)
        kept[get_global_id(0)] = in[get_global_id(0)];
}
kernel void careless(global const float *in, global const float *bias, global float *out)
{
    out[get_global_id(0)] = in[get_global_id(0)] + bias[get_global_id(0)];
}

// Every kind of argument that a caller must pass on.
typedef struct { int a, b; } pair;
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void mirror(global const float *in, constant float *weight, local float *tile, global const pair *unused,
                   float4 scale, global float *out)
{
    tile[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = unused ? -1 : tile[3 - get_local_id(0)] * weight[0] * scale.y;
}
kernel void mirror_own(global const float *in, global float *out)
{
    local float tile[4];
    tile[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[3 - get_local_id(0)];
}

kernel void sum_up(global const float *in, global float *out)
{
    float sum = 0;
    for (int k = 0; k < 200; k++)
        sum += in[get_global_id(0) + k];
    out[get_global_id(0)] = sum;
}
kernel void sum_down(global const float *in, global float *out)
{
    float sum = 0;
    for (int k = 199; k >= 0; k--)
        sum += in[get_global_id(0) + k];
    out[get_global_id(0)] = sum;
}
