// Adds an array's elements to a total: a tree in each work-group, then one atomic.

kernel void ref(global const int *values, global int *total, int n)
{
    int i = get_global_id(0);
    if (i < n)
        atomic_add(total, values[i]);
}

kernel void original(global const int *values, global int *total, int n, local uint *scratch)
{
    int gid = get_global_id(0), lid = get_local_id(0);
    scratch[lid] = gid < n ? values[gid] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int offset = get_local_size(0) / 2; offset > 0; offset >>= 1) {
        if (lid < offset)
            scratch[lid] += scratch[lid + offset];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        atomic_add(total, (int)scratch[0]);
}
// bug atomic: atomic_add(total, (int)scratch[0]) ==> *total += scratch[0]
// bug barrier #1: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug barrier #2: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug guard: gid < n ? values[gid] : 0 ==> values[gid]
// bug group-size: get_local_size(0) / 2 ==> 16
// bug bounds: offset > 0 ==> offset > 1

kernel void rewrite_local_atomic(global const int *values, global int *total, int n)
{
    local int subtotal;
    if (get_local_id(0) == 0)
        subtotal = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n)
        atomic_add(&subtotal, values[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_add(total, subtotal);
}

kernel void rewrite_strided(global const int *values, global int *total, int n)
{
    uint mine = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        mine += values[i];
    atomic_add(total, (int)mine);
}
