kernel void mult(global float *data, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        data[i] += data[i];
}
