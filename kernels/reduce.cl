
// ---- What the reductions share ----

// OpenCL has no atomic addition of floats, but it has an exchange. Take the total out, add to it
// and put it back; whatever another work-item put there meanwhile is added in the next round.
void add_atomically(volatile global float *total, float value)
{
    while (value != 0)
        value = atomic_xchg(total, atomic_xchg(total, 0.0f) + value);
}

// A tree: in each round, the lower half of the work-items add on the upper half's values.
// Every work-item of the group must call this, or the barriers would wait for ever.
float group_sum(float value, local float *tree)
{
    uint me = get_local_id(0);
    tree[me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint count = get_local_size(0); count > 1; count = (count + 1) / 2) {
        if (me < count / 2)
            tree[me] += tree[me + (count + 1) / 2];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return tree[0];
}

float lane_sum(const float16 *v)
{
    const float *lanes = (const float *)v;
    float sum = 0;
    for (int i = 0; i < 16; i++)
        sum += lanes[i];
    return sum;
}

// Runs before the variants that add to the total atomically.
kernel void clear(global float *total)
{
    *total = 0;
}

// Runs after the tuned kernels, as one work-group. Work-groups cannot wait for one another,
// but a second kernel starts only when the first has ended.
kernel void add_parts(global const float *partial, uint parts, global float *total,
                      local float *tree)
{
    float mine = 0;
    for (uint i = get_local_id(0); i < parts; i += get_local_size(0))
        mine += partial[i];
    float all = group_sum(mine, tree);
    if (get_local_id(0) == 0)
        *total = all;
}
