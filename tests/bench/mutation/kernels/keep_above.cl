// Collects the values above a threshold, in no particular order.
// flags: --unordered kept -a num_kept=0

kernel void ref(global const float *values, global float *kept, global int *num_kept, float threshold, int n)
{
    int i = get_global_id(0);
    if (i < n && values[i] > threshold)
        kept[atomic_inc(num_kept)] = values[i];
}

kernel void original(global const float *values, global float *kept, global int *num_kept, float threshold, int n)
{
    local int group_count, group_start;
    int i = get_global_id(0), slot = -1;
    bool leader = get_local_id(0) == 0;
    if (leader)
        group_count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n && values[i] > threshold)
        slot = atomic_inc(&group_count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (leader)
        group_start = atomic_add(num_kept, group_count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (slot >= 0)
        kept[group_start + slot] = values[i];
}
// bug atomic: atomic_inc(&group_count) ==> group_count++
// bug barrier #3: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug bounds: slot >= 0 ==> slot > 0
// bug abs: values[i] > threshold ==> fabs(values[i]) > threshold
// bug guard: i < n && values ==> values

kernel void rewrite_pairs(global const float *values, global float *kept, global int *num_kept, float threshold, int n)
{
    for (int i = 2 * get_global_id(0); i < n; i += 2 * get_global_size(0)) {
        int first = values[i] > threshold, second = i + 1 < n && values[i + 1] > threshold;
        int at = atomic_add(num_kept, first + second);
        if (first)
            kept[at] = values[i];
        if (second)
            kept[at + first] = values[i + 1];
    }
}
