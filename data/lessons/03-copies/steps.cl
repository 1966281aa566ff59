// Two passes: t goes out to memory and comes back.
kernel void twice(global const float *x, global float *t)
{
    size_t i = get_global_id(0);
    t[i] = 2 * x[i];
}

kernel void plus1(global const float *t, global float *y)
{
    size_t i = get_global_id(0);
    y[i] = t[i] + 1;
}

// One pass: t never leaves the work-item.
kernel void fused(global const float *x, global float *y)
{
    size_t i = get_global_id(0);
    float t = 2 * x[i];
    y[i] = t + 1;
}
