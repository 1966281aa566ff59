// Moves every element along by a shift, round the end.

kernel void ref(global const float *src, global float *dst, int n, int shift)
{
    int i = get_global_id(0);
    if (i < n)
        dst[(((long)i + shift) % n + n) % n] = src[i];
}

kernel void original(global const float *src, global float *dst, int n, int shift)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int from = (i - shift % n) % n;
    if (from < 0)
        from += n;
    dst[i] = src[from];
}
// bug sign: i - shift ==> i + shift
// bug operator: (i - shift % n) % n ==> (i - shift) & (n - 1)
// bug sign: from += n ==> from = -from
// bug bounds: from < 0 ==> from <= 0
// bug shape: from += n ==> from += get_global_size(0)

kernel void rewrite_two_parts(global const float *src, global float *dst, int n, int shift)
{
    int i = get_global_id(0), k = (shift % n + n) % n;
    if (i < n)
        dst[i] = i < k ? src[n - k + i] : src[i - k];
}
