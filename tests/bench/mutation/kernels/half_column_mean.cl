// The mean of each column of a matrix that is stored as halves.

kernel void ref(global const half *acts, global half *means, int rows, int cols)
{
    int c = get_global_id(0);
    if (c >= cols)
        return;
    float sum = 0;
    for (int r = 0; r < rows; r++)
        sum += vload_half(r * cols + c, acts);
    vstore_half(sum / rows, c, means);
}

kernel void original(global const half *acts, global half *means, int rows, int cols)
{
    int c = get_global_id(0);
    if (c >= cols)
        return;
    const float share = 1.0f / rows;
    float sum = 0.0f;
    for (int r = 0, at = c; r < rows; r++, at += cols)
        sum += vload_half(at, acts);
    vstore_half(sum * share, c, means);
}
// bug shape: 1.0f / rows ==> 1.0f / cols
// bug shape: at += cols ==> at += rows
// bug division: 1.0f / rows ==> 1 / rows
// bug bounds: r < rows ==> r < rows - 1
// bug initial: sum = 0.0f ==> sum = vload_half(c, acts)
// bug bounds: c >= cols ==> c > cols

kernel void rewrite_running_mean(global const half *acts, global half *means, int rows, int cols)
{
    int c = get_global_id(0);
    if (c >= cols)
        return;
    float mean = 0.0f;
    for (int r = 0; r < rows; r++)
        mean += (vload_half(r * cols + c, acts) - mean) / (r + 1);
    vstore_half_rte(mean, c, means);
}

kernel void rewrite_two_sums(global const half *acts, global half *means, int rows, int cols)
{
    int c = get_global_id(0);
    if (c >= cols)
        return;
    float sums[2] = {0.0f, 0.0f};
    for (int r = 0; r < rows; r++)
        sums[r & 1] += vload_half(r * cols + c, acts);
    vstore_half((sums[0] + sums[1]) / rows, c, means);
}
