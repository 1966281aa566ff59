// The largest element that each work-group covers.

kernel void ref(global const float *data, global float *maxima, local float *tmp, int n)
{
    int first = get_global_id(0);
    if (get_local_id(0) != 0 || first >= n)
        return;
    float best = data[first];
    for (int i = first; i < n && i < first + get_local_size(0); i++)
        best = fmax(best, data[i]);
    maxima[get_group_id(0)] = best;
}

kernel void original(global const float *data, global float *maxima, local float *tmp, int n)
{
    int g = get_global_id(0), l = get_local_id(0);
    tmp[l] = g < n ? data[g] : -INFINITY;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int active = get_local_size(0); active > 1; active = (active + 1) / 2) {
        int partner = l + (active + 1) / 2;
        if (partner < active)
            tmp[l] = fmax(tmp[l], tmp[partner]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (l == 0 && g < n)
        maxima[get_group_id(0)] = tmp[0];
}
// bug initial: -INFINITY ==> 0.0f
// bug initial: -INFINITY ==> FLT_MIN
// bug abs: data[g] ==> fabs(data[g])
// bug bounds: active > 1 ==> active > 2
// bug barrier #2: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug group-size: maxima[get_group_id(0)] ==> maxima[g / 32]

kernel void rewrite_leader(global const float *data, global float *maxima, local float *tmp, int n)
{
    int g = get_global_id(0);
    tmp[get_local_id(0)] = data[min(g, n - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0 && g < n) {
        float best = tmp[0];
        for (int k = 1; k < get_local_size(0); k++)
            best = tmp[k] > best ? tmp[k] : best;
        maxima[get_group_id(0)] = best;
    }
}
