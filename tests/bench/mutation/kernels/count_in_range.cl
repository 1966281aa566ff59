// Counts the readings from low to high, both included.

kernel void ref(global const float *readings, global int *hits, float low, float high, int n)
{
    int i = get_global_id(0);
    if (i < n && readings[i] >= low && readings[i] <= high)
        atomic_inc(hits);
}

kernel void original(global const float *readings, global int *hits, float low, float high, int n)
{
    int found = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        float r = readings[i];
        found += r >= low && r <= high;
    }
    if (found > 0)
        atomic_add(hits, found);
}
// bug atomic: atomic_add(hits, found) ==> hits[0] += found
// bug bounds: r <= high ==> r < high
// bug scalars: r >= low && r <= high ==> r >= high && r <= low
// bug operator: r >= low && r <= high ==> low <= r <= high
// bug abs: = readings[i] ==> = fabs(readings[i])

kernel void rewrite_excluding(global const float *readings, global int *hits, float low, float high, int n)
{
    int i = get_global_id(0);
    if (i >= n || isless(readings[i], low) || isgreater(readings[i], high))
        return;
    atomic_add(hits, 1);
}
