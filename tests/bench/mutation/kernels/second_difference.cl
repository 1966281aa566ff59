// A three-point stencil through local memory with a halo; values outside the array are zero.
#define WG 64

kernel void ref(global const float *u, global float *u_new, float coeff, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float left = i > 0 ? u[i - 1] : 0, right = i < n - 1 ? u[i + 1] : 0;
    u_new[i] = u[i] + coeff * (left - 2 * u[i] + right);
}

kernel void original(global const float *u, global float *u_new, float coeff, int n)
{
    local float cache[WG + 2];
    int g = get_global_id(0), l = get_local_id(0) + 1;
    cache[l] = g < n ? u[g] : 0.0f;
    if (l == 1)
        cache[0] = g > 0 && g <= n ? u[g - 1] : 0.0f;
    if (l == WG)
        cache[WG + 1] = g + 1 < n ? u[g + 1] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (g < n)
        u_new[g] = cache[l] + coeff * (cache[l - 1] - 2.0f * cache[l] + cache[l + 1]);
}
// bug barrier: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug bounds: local float cache[WG + 2] ==> local float cache[WG + 1]
// bug guard: g < n ? u[g] : 0.0f ==> u[g]
// bug guard: g + 1 < n ? u[g + 1] : 0.0f ==> u[g + 1]
// bug edge: g < n ? u[g] : 0.0f ==> u[min(g, n - 1)]
// bug bounds: l == WG ==> l == WG - 1

kernel void rewrite_collected(global const float *u, global float *u_new, float coeff, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float neighbours = (i > 0 ? u[i - 1] : 0) + (i < n - 1 ? u[i + 1] : 0);
    u_new[i] = (1 - 2 * coeff) * u[i] + coeff * neighbours;
}

kernel void rewrite_fluxes(global const float *u, global float *u_new, float coeff, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float inflow = (i > 0 ? u[i - 1] : 0) - u[i], outflow = u[i] - (i < n - 1 ? u[i + 1] : 0);
    u_new[i] = fma(coeff, inflow - outflow, u[i]);
}
