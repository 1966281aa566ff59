// One Haar step in place: each pair becomes its scaled sum and difference.
// flags: --assume n%2==0

kernel void ref(global float *data, float scale, int n)
{
    int i = get_global_id(0);
    if (i < n && i % 2 == 0) {
        float a = data[i], b = data[i + 1];
        data[i] = scale * (a + b);
        data[i + 1] = scale * (a - b);
    }
}

kernel void original(global float *data, float scale, int n)
{
    int pair = get_global_id(0);
    if (pair >= n / 2)
        return;
    float2 v = vload2(pair, data) * scale;
    data[2 * pair] = v.x + v.y;
    data[2 * pair + 1] = v.x - v.y;
}
// bug bounds: pair >= n / 2 ==> pair > n / 2
// bug division: n / 2 ==> (n - 1) / 2
// bug order: v.x - v.y ==> data[2 * pair] - v.y
// bug constant: * scale ==> * 0.5f

kernel void rewrite_swizzled(global float *data, float scale, int n)
{
    for (int pair = get_global_id(0); 2 * pair < n; pair += get_global_size(0)) {
        float2 v = vload2(pair, data);
        vstore2(scale * fma(v.yy, (float2)(1.0f, -1.0f), v.xx), pair, data);
    }
}
