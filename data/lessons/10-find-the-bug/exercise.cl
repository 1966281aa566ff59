// From each of n elements, subtracts the first element
// of its work-group.
kernel void rebase(global const int *x, global int *y,
                   int n, local int *tile)
{
    int i = get_global_id(0), me = get_local_id(0);
    tile[me] = x[i];
    y[i] = tile[me] - tile[0];
}
