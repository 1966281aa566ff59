// Squares each element.

// naive: one work-item for each element. The range is rounded up to whole work-groups,
// so the last few work-items have nothing to do.
kernel void square(global const float *input, global float *output, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        output[i] = input[i] * input[i];
}

// tuned, for a GPU: each work-item moves 16 bytes at once, the widest load there is.
kernel void square_gpu(global const float *input, global float *output, ulong n)
{
    size_t v = get_global_id(0);
    if (v < n / 4) {
        float4 x = ((global const float4 *)input)[v];
        ((global float4 *)output)[v] = x * x;
    } else {
        for (size_t i = v * 4; i < n; i++)
            output[i] = input[i] * input[i];
    }
}

// tuned, for a CPU: each work-item runs a plain loop over 64 KiB, which the compiler vectorises.
kernel void square_cpu(global const float *input, global float *output, ulong n)
{
    size_t first = get_global_id(0) * 16384;
    size_t end = min((ulong)first + 16384, n);
    for (size_t i = first; i < end; i++)
        output[i] = input[i] * input[i];
}
