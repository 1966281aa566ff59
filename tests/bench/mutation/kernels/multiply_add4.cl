// dst = x * y + z, four elements at a time.

kernel void ref(global const float *x, global const float *y, global const float *z, global float *dst, int count)
{
    int i = get_global_id(0);
    if (i < count)
        dst[i] = x[i] * y[i] + z[i];
}

kernel void original(global const float *x, global const float *y, global const float *z, global float *dst, int count)
{
    int v = get_global_id(0);
    int base = v * 4;
    if (base + 4 <= count) {
        float4 p = vload4(v, x) * vload4(v, y);
        vstore4(p + vload4(v, z), v, dst);
    } else {
        for (int j = base; j < count; j++)
            dst[j] = x[j] * y[j] + z[j];
    }
}
// bug tail: j < count ==> j < base
// bug bounds: base + 4 <= count ==> base < count
// bug bounds: base + 4 <= count ==> base + 3 <= count
// bug tail: y[j] + z[j] ==> y[j]
// bug tail: int j = base; ==> int j = base + 1;
// bug index: vload4(v, z) ==> vload4(0, z + v)

kernel void rewrite_eight(global const float *x, global const float *y, global const float *z, global float *dst, int count)
{
    int v = get_global_id(0), whole = count / 8;
    if (v < whole)
        vstore8(fma(vload8(v, x), vload8(v, y), vload8(v, z)), v, dst);
    if (v == 0)
        for (int j = whole * 8; j < count; j++)
            dst[j] = fma(x[j], y[j], z[j]);
}

kernel void rewrite_pairs(global const float *x, global const float *y, global const float *z, global float *dst, int count)
{
    int i = 2 * get_global_id(0);
    if (i < count)
        dst[i] = z[i] + y[i] * x[i];
    if (i + 1 < count)
        dst[i + 1] = z[i + 1] + y[i + 1] * x[i + 1];
}
