kernel void first(global const int *x, global int *y, int n)
{
    int i = get_global_id(0);
    if (i <= n)
        y[i] = x[i] + 1;
}

kernel void second(global const int *x, global int *y, int n)
{
    int i = get_global_id(0);
    int value = x[i];
    if (i < n)
        y[i] = value + 1;
}

// The halves of a group of 64 exchange their values.
kernel void third(global const int *x, global int *y,
                  local int *tile)
{
    int i = get_global_id(0), me = get_local_id(0);
    tile[me] = x[i];
    y[i] = tile[(me + 32) % 64];
}
