// Counts the grey levels of an image, in local bins first.
#define NUM_BINS 256

__kernel void ref(__global const uchar *pixels, __global uint *hist, int num_pixels)
{
    int i = get_global_id(0);
    if (i < num_pixels)
        atomic_inc(&hist[pixels[i]]);
}

__kernel void original(__global const uchar *pixels, __global uint *hist, int num_pixels)
{
    __local uint bins[NUM_BINS];
    int lid = get_local_id(0), lsize = get_local_size(0);
    for (int b = lid; b < NUM_BINS; b += lsize)
        bins[b] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < num_pixels; i += get_global_size(0)) {
        uchar level = pixels[i];
        atomic_inc(&bins[level]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = lid; k < NUM_BINS; k += lsize)
        atomic_add(&hist[k], bins[k]);
}
// bug atomic: atomic_inc(&bins[level]) ==> bins[level]++
// bug atomic: atomic_add(&hist[k], bins[k]) ==> hist[k] += bins[k]
// bug barrier #1: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug sign: uchar level ==> char level
// bug bounds: k < NUM_BINS ==> k < 255
// bug initial: bins[b] = 0 ==> bins[lid] = 0

__kernel void rewrite_runs(__global const uchar *pixels, __global uint *hist, int num_pixels)
{
    int i = get_global_id(0) * 8, end = min(i + 8, num_pixels);
    while (i < end) {
        int run = 1;
        while (i + run < end && pixels[i + run] == pixels[i])
            run++;
        atomic_add(&hist[pixels[i]], run);
        i += run;
    }
}
