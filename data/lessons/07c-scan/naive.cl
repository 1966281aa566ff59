// Each work-item adds up all as far as its own element.
kernel void naive(global const float *x, global float *y,
                  int n, local float *tile)
{
    int i = get_global_id(0), me = get_local_id(0);
    tile[me] = i < n ? x[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k <= me; k++)
        sum += tile[k];
    if (i < n)
        y[i] = sum;
}
