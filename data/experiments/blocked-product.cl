// c = a * b for n-by-n matrices.

kernel void plain(int n, global const float *a, global const float *b, global float *c)
{
    size_t col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

// A work-group copies one block of each matrix into local memory, and all its work-items use it.
// n must be a multiple of BLOCK.
kernel void blocked(int n, global const float *a, global const float *b, global float *c)
{
    local float a_block[BLOCK][BLOCK], b_block[BLOCK][BLOCK];
    size_t col = get_global_id(0), row = get_global_id(1);
    size_t x = get_local_id(0), y = get_local_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += BLOCK) {
        a_block[y][x] = a[row * n + start + x];
        b_block[y][x] = b[(start + y) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < BLOCK; k++)
            sum += a_block[y][k] * b_block[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + col] = sum;
}
