// A spectrum times the conjugate of another, as in a correlation.

kernel void ref(global const float2 *signal, global const float2 *filter, global float2 *product, float gain, uint bins)
{
    uint k = get_global_id(0);
    if (k >= bins)
        return;
    product[k].x = gain * (signal[k].x * filter[k].x + signal[k].y * filter[k].y);
    product[k].y = gain * (signal[k].y * filter[k].x - signal[k].x * filter[k].y);
}

kernel void original(global const float2 *signal, global const float2 *filter, global float2 *product, float gain, uint bins)
{
    uint k = get_global_id(0);
    if (k < bins) {
        float2 s = signal[k], f = filter[k];
        f.y = -f.y;
        float re = s.x * f.x - s.y * f.y;
        float im = s.x * f.y + s.y * f.x;
        product[k] = (float2)(re, im) * gain;
    }
}
// bug sign: f.y = -f.y; ==>
// bug abs: f.y = -f.y; ==> f.y = -fabs(f.y);
// bug operator: (float2)(re, im) ==> (re, im)
// bug bounds: k < bins ==> k <= bins
// bug overflow: uint k = ==> ushort k =

kernel void rewrite_swizzled(global const float2 *signal, global const float2 *filter, global float2 *product, float gain, uint bins)
{
    uint k = get_global_id(0);
    if (k < bins) {
        float2 s = gain * signal[k], f = filter[k];
        product[k] = s * f.xx + s.yx * (float2)(f.y, -f.y);
    }
}

kernel void rewrite_dots(global const float2 *signal, global const float2 *filter, global float2 *product, float gain, uint bins)
{
    for (uint k = get_global_id(0); k < bins; k += get_global_size(0)) {
        float2 s = signal[k], f = filter[k];
        product[k] = gain * (float2)(dot(s, f), dot(s, (float2)(-f.y, f.x)));
    }
}
