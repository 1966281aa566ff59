// A weighted sum of two arrays.

kernel void ref(global const float *a, global const float *b, global float *result, float alpha, float beta, int n)
{
    int i = get_global_id(0);
    if (i < n)
        result[i] = alpha * a[i] + beta * b[i];
}

kernel void original(global const float *a, global const float *b, global float *result, float alpha, float beta, int n)
{
    int gid = get_group_id(0) * get_local_size(0) + get_local_id(0);
    if (gid >= n)
        return;
    float first = alpha * a[gid];
    result[gid] = first + beta * b[gid];
}
// bug bounds: gid >= n ==> gid > n
// bug bounds: gid >= n ==> gid >= n - 1
// bug scalars: beta * b[gid] ==> alpha * b[gid]
// bug accumulate: result[gid] = ==> result[gid] +=
// bug group-size: get_local_size(0) ==> 32
// bug sign: first + beta ==> first - beta

kernel void rewrite_fma(global const float *a, global const float *b, global float *result, float alpha, float beta, int n)
{
    int i = get_global_id(0);
    if (i < n)
        result[i] = fma(alpha, a[i], beta * b[i]);
}

kernel void rewrite_backwards(global const float *a, global const float *b, global float *result, float alpha, float beta, int n)
{
    int i = n - 1 - (int)get_global_id(0);
    if (i >= 0)
        result[i] = b[i] * beta + a[i] * alpha;
}
