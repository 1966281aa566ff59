// Shrinks each coefficient towards zero, as in wavelet denoising.

__kernel void ref(__global const float *coeffs, __global float *shrunk, const float lambda, const unsigned int len)
{
    size_t k = get_global_id(0);
    if (k >= len)
        return;
    float c = coeffs[k], t = fabs(lambda);
    shrunk[k] = c > t ? c - t : c < -t ? c + t : 0.0f;
}

__kernel void original(__global const float *coeffs, __global float *shrunk, const float lambda, const unsigned int len)
{
    size_t k = get_global_id(0);
    if (k < len) {
        float c = coeffs[k];
        float excess = fabs(c) - fabs(lambda);
        shrunk[k] = copysign(fmax(excess, 0.0f), c);
    }
}
// bug abs: fabs(c) ==> c
// bug abs: fabs(c) ==> abs((int)c)
// bug sign: copysign(fmax(excess, 0.0f), c) ==> fmax(excess, 0.0f)
// bug operator: fmax(excess, 0.0f) ==> excess
// bug guard: if (k < len) { ==> {
// bug guard: shrunk[k] = ==> if (excess > 0.0f) shrunk[k] =

__kernel void rewrite_clamp(__global const float *coeffs, __global float *shrunk, const float lambda, const unsigned int len)
{
    size_t k = get_global_id(0);
    if (k < len)
        shrunk[k] = coeffs[k] - clamp(coeffs[k], -fabs(lambda), fabs(lambda));
}

__kernel void rewrite_two_ramps(__global const float *coeffs, __global float *shrunk, const float lambda, const unsigned int len)
{
    const float t = fabs(lambda);
    for (size_t k = get_global_id(0); k < len; k += get_global_size(0))
        shrunk[k] = fmax(coeffs[k] - t, 0.0f) - fmax(-coeffs[k] - t, 0.0f);
}
