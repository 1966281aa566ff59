// Wrong: updates can be lost.
kernel void racy(global const int *x, global int *count)
{
    if (x[get_global_id(0)] > 0)
        *count += 1;
}

kernel void queued(global const int *x, global int *count)
{
    if (x[get_global_id(0)] > 0)
        atomic_inc(count);
}

kernel void by_group(global const int *x, global int *count)
{
    local int ours;
    if (get_local_id(0) == 0)
        ours = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x[get_global_id(0)] > 0)
        atomic_inc(&ours);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_add(count, ours);
}
