// A product of m by k and k by n matrices, in tiles.
#define TS 8

kernel void ref(global const float *a, global const float *b, global float *c, int m, int n, int k)
{
    int col = get_global_id(0), row = get_global_id(1);
    if (row >= m || col >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;
}

kernel void original(global const float *a, global const float *b, global float *c, int m, int n, int k)
{
    local float a_tile[TS][TS], b_tile[TS][TS];
    int lx = get_local_id(0), ly = get_local_id(1);
    int col = get_group_id(0) * TS + lx, row = get_group_id(1) * TS + ly;
    int tiles = (k + TS - 1) / TS;
    float sum = 0.0f;
    for (int t = 0; t < tiles; t++) {
        a_tile[ly][lx] = row < m && t * TS + lx < k ? a[row * k + t * TS + lx] : 0.0f;
        b_tile[ly][lx] = col < n && t * TS + ly < k ? b[(t * TS + ly) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TS; i++)
            sum += a_tile[ly][i] * b_tile[i][lx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
// bug barrier #1: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug barrier #2: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug tail: (k + TS - 1) / TS ==> k / TS
// bug shape: (k + TS - 1) ==> (n + TS - 1)
// bug shape: a[row * k + ==> a[row * m +
// bug guard: if (row < m && col < n) ==> if (row < m)
// bug index: b_tile[i][lx] ==> b_tile[lx][i]

kernel void rewrite_tile_sums(global const float *a, global const float *b, global float *c, int m, int n, int k)
{
    local float a_tile[TS * TS], b_tile[TS * TS];
    int lx = get_local_id(0), ly = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;
    for (int base = 0; base < k; base += TS) {
        barrier(CLK_LOCAL_MEM_FENCE);
        a_tile[ly * TS + lx] = row < m && base + lx < k ? a[row * k + base + lx] : 0.0f;
        b_tile[lx * TS + ly] = col < n && base + ly < k ? b[(base + ly) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        float part = 0.0f;
        for (int i = 0; i < TS; i++)
            part = fma(a_tile[ly * TS + i], b_tile[lx * TS + i], part);
        sum += part;
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}

kernel void rewrite_two_rows(global const float *a, global const float *b, global float *c, int m, int n, int k)
{
    int col = get_global_id(0), row = 2 * get_global_id(1);
    if (row >= m || col >= n)
        return;
    int next = min(row + 1, m - 1);
    float2 sum = 0.0f;
    for (int i = 0; i < k; i++)
        sum += (float2)(a[row * k + i], a[next * k + i]) * b[i * n + col];
    c[row * n + col] = sum.x;
    if (next > row)
        c[next * n + col] = sum.y;
}
