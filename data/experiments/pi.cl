// Pi as the area under 4 / (1 + x * x) from 0 to 1, in n strips.
// Each work-group adds up its own strips in a tree, and leaves one partial sum.
kernel void pi(int n, local float *tree, global float *partial)
{
    size_t l = get_local_id(0);
    float x = (get_global_id(0) + 0.5f) / n;
    tree[l] = 4 / (1 + x * x) / n;

    for (size_t width = get_local_size(0) / 2; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < width)
            tree[l] += tree[l + width];
    }
    if (l == 0)
        partial[get_group_id(0)] = tree[0];
}
