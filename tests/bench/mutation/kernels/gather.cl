// Looks values up in a table; an index outside it gives the fill value.

kernel void ref(global const float *table, global const int *indices, global float *picked, int table_size, float fill, int n)
{
    int i = get_global_id(0);
    if (i < n)
        picked[i] = indices[i] >= 0 && indices[i] < table_size ? table[indices[i]] : fill;
}

kernel void original(global const float *table, global const int *indices, global float *picked, int table_size, float fill, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int from = indices[i];
    float value = fill;
    if (from >= 0 && from < table_size)
        value = table[from];
    picked[i] = value;
}
// bug guard: from >= 0 && from ==> from
// bug bounds: from >= 0 ==> from > 0
// bug bounds: from < table_size ==> from <= table_size
// bug shape: from < table_size ==> from < n
// bug initial: value = fill ==> value = 0.0f
// bug index: table[from] ==> table[i]

kernel void rewrite_unsigned(global const float *table, global const int *indices, global float *picked, int table_size, float fill, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        uint from = indices[i];
        picked[i] = from < (uint)table_size ? table[from] : fill;
    }
}
