#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define I get_global_id(0)

#define DOT(name, first, step, type) \
    kernel void name(global const double *x, global double *y, int n) \
    { \
        type s = 0; \
        for (int k = first; k >= 0 && k < n; k += step) s += x[k] * x[(k + I) % n]; \
        y[I] = s; \
    }

DOT(forwards, 0, 1, double)
DOT(backwards, n - 1, -1, double)
DOT(one_short, 1, 1, double)
DOT(in_float, 0, 1, float)

kernel void small_ones_zeroed(global const double *x, global double *y) { y[I] = x[I] < 1000 ? 0 : x[I]; }
