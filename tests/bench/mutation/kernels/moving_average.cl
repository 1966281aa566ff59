// The mean of the samples within a radius; the window shrinks at the ends.

kernel void ref(global const float *samples, global float *smooth, int n, int radius)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float sum = 0;
    int used = 0;
    for (int j = i - radius; j <= i + radius; j++)
        if (j >= 0 && j < n) {
            sum += samples[j];
            used++;
        }
    smooth[i] = sum / used;
}

kernel void original(global const float *samples, global float *smooth, int n, int radius)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int lo = max(i - radius, 0);
    int hi = min(i + radius, n - 1);
    float acc = 0.0f;
    for (int j = lo; j <= hi; j++)
        acc += samples[j];
    smooth[i] = acc * (1.0f / (hi - lo + 1));
}
// bug bounds: n - 1) ==> n)
// bug bounds: j <= hi ==> j < hi
// bug division: 1.0f / ==> 1 /
// bug edge: (hi - lo + 1) ==> (2 * radius + 1)
// bug constant: i - radius ==> i - 3
// bug shape: n - 1) ==> (int)get_global_size(0) - 1)

kernel void rewrite_outwards(global const float *samples, global float *smooth, int n, int radius)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float acc = samples[i];
    for (int d = 1; d <= radius; d++)
        acc += (i - d >= 0 ? samples[i - d] : 0.0f) + (i + d < n ? samples[i + d] : 0.0f);
    smooth[i] = acc / (1 + min(i, radius) + min(n - 1 - i, radius));
}

kernel void rewrite_weighted(global const float *samples, global float *smooth, int n, int radius)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int lo = max(i - radius, 0), hi = min(i + radius, n - 1);
    float weight = 1.0f / (hi - lo + 1), acc = 0.0f;
    for (int j = hi; j >= lo; j--)
        acc = fma(weight, samples[j], acc);
    smooth[i] = acc;
}
