// A transpose through a padded tile.
#define TILE_DIM 16

__kernel void ref(__global float *odata, __global const float *idata, int cols, int rows)
{
    int c = get_global_id(0), r = get_global_id(1);
    if (c < cols && r < rows)
        odata[c * rows + r] = idata[r * cols + c];
}

__kernel void original(__global float *odata, __global const float *idata, int cols, int rows)
{
    __local float tile[TILE_DIM][TILE_DIM + 1];
    int tx = get_local_id(0), ty = get_local_id(1);
    int c0 = get_group_id(0) * TILE_DIM, r0 = get_group_id(1) * TILE_DIM;
    if (c0 + tx < cols && r0 + ty < rows)
        tile[ty][tx] = idata[(r0 + ty) * cols + c0 + tx];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (r0 + tx < rows && c0 + ty < cols)
        odata[(c0 + ty) * rows + r0 + tx] = tile[tx][ty];
}
// bug barrier: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug shape: (c0 + ty) * rows ==> (c0 + ty) * cols
// bug shape: (r0 + ty) * cols ==> (r0 + ty) * rows
// bug guard: r0 + tx < rows && c0 + ty < cols ==> c0 + tx < cols && r0 + ty < rows
// bug guard: if (c0 + tx < cols && r0 + ty < rows) ==>
// bug index: = tile[tx][ty] ==> = tile[ty][tx]

__kernel void rewrite_swapped_range(__global float *odata, __global const float *idata, int cols, int rows)
{
    int r = get_global_id(0), c = get_global_id(1);
    if (r < rows && c < cols)
        odata[c * rows + r] = idata[r * cols + c];
}

__kernel __attribute__((reqd_work_group_size(8, 8, 1))) void rewrite_small_tile(__global float *odata, __global const float *idata, int cols, int rows)
{
    __local float tile[64];
    int tx = get_local_id(0), ty = get_local_id(1), c0 = get_group_id(0) * 8, r0 = get_group_id(1) * 8;
    tile[tx * 8 + ty] = c0 + tx < cols && r0 + ty < rows ? idata[(r0 + ty) * cols + c0 + tx] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (r0 + tx < rows && c0 + ty < cols)
        odata[(c0 + ty) * rows + r0 + tx] = tile[ty * 8 + tx];
}
