// Adds two arrays of bytes. The default ones add up to "Hello World!".

// naive: one work-item for each element. The range is rounded up to whole work-groups,
// so the last few work-items have nothing to do.
kernel void hello(global const uchar *a, global const uchar *b, global uchar *c, ulong n)
{
    size_t i = get_global_id(0);
    if (i < n)
        c[i] = a[i] + b[i];
}

// tuned, for a GPU: each work-item moves 16 bytes at once, the widest load there is.
kernel void hello_gpu(global const uchar *a, global const uchar *b, global uchar *c, ulong n)
{
    size_t v = get_global_id(0);
    if (v < n / 16) {
        uchar16 sum = ((global const uchar16 *)a)[v] + ((global const uchar16 *)b)[v];
        ((global uchar16 *)c)[v] = sum;
    } else {
        for (size_t i = v * 16; i < n; i++)
            c[i] = a[i] + b[i];
    }
}

// tuned, for a CPU: each work-item runs a plain loop over 64 KiB, which the compiler vectorises.
kernel void hello_cpu(global const uchar *a, global const uchar *b, global uchar *c, ulong n)
{
    size_t first = get_global_id(0) * 65536;
    size_t end = min((ulong)first + 65536, n);
    for (size_t i = first; i < end; i++)
        c[i] = a[i] + b[i];
}
