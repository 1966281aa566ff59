// Doubles an array in place.

// naive: one work-item for each element. The range is rounded up to whole work-groups,
// so the last few work-items have nothing to do.
kernel void mult(global float *data, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        data[i] *= 2;
}

// tuned, for a GPU: each work-item moves 16 bytes at once, the widest load there is.
kernel void mult_gpu(global float *data, ulong n)
{
    size_t v = get_global_id(0);
    if (v < n / 4) {
        ((global float4 *)data)[v] *= 2;
    } else {
        for (size_t i = v * 4; i < n; i++)
            data[i] *= 2;
    }
}

// tuned, for a CPU: each work-item runs a plain loop over 64 KiB, which the compiler vectorises.
kernel void mult_cpu(global float *data, ulong n)
{
    size_t first = get_global_id(0) * 16384;
    size_t end = min((ulong)first + 16384, n);
    for (size_t i = first; i < end; i++)
        data[i] *= 2;
}
