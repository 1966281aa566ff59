// The loop stops a round early, so half of each work-group's sum is lost.
kernel void total(global const int *in, global int *out)
{
    local int tree[8];
    int me = get_local_id(0);
    tree[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int gap = 4; gap > 1; gap /= 2) {
        if (me < gap)
            tree[me] += tree[me + gap];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        out[get_group_id(0)] = tree[0];
}
