kernel void weigh(global const body *in, global const void *extra, global const int *unused, global body *out)
{
    size_t i = get_global_id(0);
    out[i].kind = in[i].kind;
    out[i].mass = TWICE(in[i].mass) + ((global const float *)extra)[i] + (unused ? unused[i] : 0);
}

kernel void spread(global const int *next, global int *level, global int *changed, int depth)
{
    size_t v = get_global_id(0);
    if (level[v] == depth && level[next[v]] < 0) {
        level[next[v]] = depth + 1;
        *changed = 1;
    }
}

kernel void invert(read_only image2d_t src, write_only image2d_t dst)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(dst, at, 1 - read_imagef(src, at));
}
