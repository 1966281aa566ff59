// A causal filter, with its loop unrolled by two.

__kernel void ref(__global const float *x, __global const float *taps, __global float *y, int length, int num_taps)
{
    int t = get_global_id(0);
    if (t >= length) return;
    float acc = 0.0f;
    for (int k = 0; k < num_taps; k++)
        if (t - k >= 0)
            acc += taps[k] * x[t - k];
    y[t] = acc;
}

__kernel void original(__global const float *x, __global const float *taps, __global float *y, int length, int num_taps)
{
    int t = get_global_id(0);
    if (t >= length) return;
    int usable = min(num_taps, t + 1);
    float even = 0.0f, odd = 0.0f;
    int k = 0;
    for (; k + 1 < usable; k += 2) {
        even += taps[k] * x[t - k];
        odd += taps[k + 1] * x[t - k - 1];
    }
    if (k < usable)
        even += taps[k] * x[t - k];
    y[t] = even + odd;
}
// bug tail: if (k < usable) ==> if (k + 1 < usable)
// bug bounds: t + 1) ==> t)
// bug shape: min(num_taps, t + 1) ==> min(length, t + 1)
// bug shape: t >= length ==> t >= num_taps
// bug sign: x[t - k - 1] ==> x[t - k + 1]
// bug accumulate: y[t] = ==> y[t] +=

__kernel void rewrite_by_sample(__global const float *x, __global const float *taps, __global float *y, int length, int num_taps)
{
    int t = get_global_id(0);
    if (t >= length) return;
    float acc = 0.0f;
    for (int s = max(0, t - num_taps + 1); s <= t; s++)
        acc = fma(x[s], taps[t - s], acc);
    y[t] = acc;
}
