// Adds two vectors: c = a + b.

// naive: one work-item for each element. The range is rounded up to whole work-groups,
// so the last few work-items have nothing to do.
kernel void vadd(global const float *a, global const float *b, global float *c, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        c[i] = a[i] + b[i];
}

// tuned, for a GPU: each work-item moves 16 bytes at once, the widest load there is.
kernel void vadd_gpu(global const float *a, global const float *b, global float *c, ulong n)
{
    size_t v = get_global_id(0);
    if (v < n / 4) {
        float4 sum = ((global const float4 *)a)[v] + ((global const float4 *)b)[v];
        ((global float4 *)c)[v] = sum;
    } else {
        for (size_t i = v * 4; i < n; i++)
            c[i] = a[i] + b[i];
    }
}

// tuned, for a CPU: each work-item runs a plain loop over 64 KiB, which the compiler vectorises.
kernel void vadd_cpu(global const float *a, global const float *b, global float *c, ulong n)
{
    size_t first = get_global_id(0) * 16384;
    size_t end = min((ulong)first + 16384, n);
    for (size_t i = first; i < end; i++)
        c[i] = a[i] + b[i];
}
