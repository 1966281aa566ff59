#include <step.cl>

kernel void shift(global const int *in, global int *out, int by)
{
    size_t i = get_global_id(0);
    out[i] = in[i] + by * STEP * SCALE + BIAS;
}

kernel void shift_slowly(global const int *in, global int *out, int by)
{
    size_t i = get_global_id(0);
    out[i] = in[i] + BIAS;
    for (int k = 0; k < by; k++)
        out[i] += STEP * SCALE;
}
