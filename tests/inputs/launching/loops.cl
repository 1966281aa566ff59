// Kernels that a host launches in a loop.
#ifndef SKIPPED
#define SKIPPED 0
#endif

// One stage of a sum in place. The range halves each time.
kernel void fold(global int *x, int half_size) { x[get_global_id(0)] += x[get_global_id(0) + half_size]; }

kernel void drift(global float *x, float t) { x[get_global_id(0)] += x[get_global_id(0)] * t / 3; }
kernel void drift_too(global float *x, float t) { x[get_global_id(0)] *= 1 + t / 3; }
kernel void drift_late(global float *x, float t) { x[get_global_id(0)] *= 1 + (t + 0.001f) / 3; }

kernel void stamp(global int *x, int launch) { x[get_global_id(0)] = launch; }
kernel void stamp_two(global int2 *x, int2 pair) { x[get_global_id(0)] += pair; }
// It strays only in the sixth launch.
kernel void stray(global int *x, int t) { x[get_global_id(0) + (t == 5)] = t; }

// A breadth-first search, level by level, in a graph whose rows of edges start at `first`.
kernel void bfs(global const int *first, global const int *edges, global int *level, global int *changed,
                int depth, int n)
{
    int v = get_global_id(0);
    if (v >= n || atomic_add(&level[v], 0) != depth)
        return;
    for (int e = first[v]; e < first[v + 1] - SKIPPED; e++)
        if (atomic_cmpxchg(&level[edges[e]], -1, depth + 1) == -1)
            atomic_or(changed, 1);
}

// The same by one work-item, in one launch.
kernel void bfs_serial(global const int *first, global const int *edges, global int *level, int n)
{
    for (int depth = 0; get_global_id(0) == 0 && depth < n; depth++)
        for (int v = 0; v < n; v++)
            for (int e = first[v]; level[v] == depth && e < first[v + 1]; e++)
                level[edges[e]] = level[edges[e]] < 0 ? depth + 1 : level[edges[e]];
}

// Each takes x down to 0, by one in a launch.
kernel void lower(global int *x, global int *changed)
{
    if (x[get_global_id(0)] > 0) {
        x[get_global_id(0)]--;
        *changed = 1;
    }
}
kernel void lower_counting(global int *x, global int *changed)
{
    if (x[get_global_id(0)] > 0) {
        x[get_global_id(0)]--;
        atomic_inc(changed);
    }
}
kernel void lower_forever(global int *x, global int *changed)
{
    x[get_global_id(0)] = max(x[get_global_id(0)] - 1, 0);
    changed[0] = 1;
}
kernel void lower_reading(global int *x, global int *changed)
{
    if (x[get_global_id(0)] > 0 && x[get_global_id(0)]-- && !changed[0])
        changed[0] = 1;
}
kernel void clear(global int *changed) { changed[0] = 0; }

kernel void halve(global const float *in, global float *out) { out[get_global_id(0)] = in[get_global_id(0)] / 2; }
