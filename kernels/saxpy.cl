// Single-precision A times X Plus Y: y += a * x.

// naive: one work-item for each element. The range is rounded up to whole work-groups,
// so the last few work-items have nothing to do.
kernel void saxpy(float a, global const float *x, global float *y, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        y[i] += a * x[i];
}

// tuned, for a GPU: each work-item moves 16 bytes at once, the widest load there is.
kernel void saxpy_gpu(float a, global const float *x, global float *y, ulong n)
{
    size_t v = get_global_id(0);
    if (v < n / 4) {
        ((global float4 *)y)[v] += a * ((global const float4 *)x)[v];
    } else {
        for (size_t i = v * 4; i < n; i++)
            y[i] += a * x[i];
    }
}

// tuned, for a CPU: each work-item runs a plain loop over 64 KiB, which the compiler vectorises.
kernel void saxpy_cpu(float a, global const float *x, global float *y, ulong n)
{
    size_t first = get_global_id(0) * 16384;
    size_t end = min((ulong)first + 16384, n);
    for (size_t i = first; i < end; i++)
        y[i] += a * x[i];
}
