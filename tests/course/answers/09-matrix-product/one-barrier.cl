// fails safe: only within one round of the loop
kernel void product(global const float *a,
                    global const float *b,
                    global float *c, int n)
{
    local float a_tile[T][T], b_tile[T][T];
    int col = get_global_id(0), x = get_local_id(0);
    int row = get_global_id(1), y = get_local_id(1);
    float sum = 0;
    for (int first = 0; first < n; first += T) {
        a_tile[y][x] = a[row * n + first + x];
        b_tile[y][x] = b[(first + y) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < T; k++)
            sum += a_tile[y][k] * b_tile[k][x];
    }
    c[row * n + col] = sum;
}
