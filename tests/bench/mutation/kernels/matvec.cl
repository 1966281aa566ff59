// A dense layer: a matrix times a vector, plus a bias.

kernel void ref(global const float *mat, global const float *vec, global const float *bias, global float *res, int nrows, int ncols)
{
    int r = get_global_id(0);
    if (r >= nrows)
        return;
    float s = 0;
    for (int c = 0; c < ncols; c++)
        s += mat[r * ncols + c] * vec[c];
    res[r] = s + bias[r];
}

kernel void original(global const float *mat, global const float *vec, global const float *bias, global float *res, int nrows, int ncols)
{
    int r = get_global_id(0);
    if (r >= nrows)
        return;
    global const float *row = mat + r * ncols;
    float s = bias[r];
    int quads = ncols / 4;
    for (int q = 0; q < quads; q++)
        s += dot(vload4(q, row), vload4(q, vec));
    for (int c = quads * 4; c < ncols; c++)
        s += row[c] * vec[c];
    res[r] = s;
}
// bug shape: r * ncols ==> r * nrows
// bug shape: r >= nrows ==> r >= ncols
// bug tail: int c = quads * 4 ==> int c = ncols
// bug tail: row[c] * vec[c] ==> mat[c] * vec[c]
// bug division: ncols / 4 ==> (ncols + 3) / 4
// bug initial: s = bias[r] ==> s = bias[0]

kernel void rewrite_kahan(global const float *mat, global const float *vec, global const float *bias, global float *res, int nrows, int ncols)
{
    int r = get_global_id(0);
    if (r >= nrows)
        return;
    float s = bias[r], lost = 0;
    for (int c = 0; c < ncols; c++) {
        float term = mat[r * ncols + c] * vec[c] - lost, next = s + term;
        lost = (next - s) - term;
        s = next;
    }
    res[r] = s;
}

kernel void rewrite_groups(global const float *mat, global const float *vec, global const float *bias, global float *res, int nrows, int ncols, local float *work)
{
    int lid = get_local_id(0);
    for (int r = get_group_id(0); r < nrows; r += get_num_groups(0)) {
        float s = 0;
        for (int c = lid; c < ncols; c += get_local_size(0))
            s += mat[r * ncols + c] * vec[c];
        work[lid] = s;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid == 0) {
            for (int k = 1; k < get_local_size(0); k++)
                s += work[k];
            res[r] = s + bias[r];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
