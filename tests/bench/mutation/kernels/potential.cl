// The softened potential at each body from all the others, in double precision.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void ref(__global const double *px, __global const double *py, __global const double *mass, __global double *phi, double softening, int nbodies)
{
    int i = get_global_id(0);
    if (i >= nbodies) return;
    double sum = 0;
    for (int j = 0; j < nbodies; j++) {
        double dx = px[j] - px[i], dy = py[j] - py[i];
        if (j != i)
            sum -= mass[j] / sqrt(dx * dx + dy * dy + softening * softening);
    }
    phi[i] = sum;
}

__kernel void original(__global const double *px, __global const double *py, __global const double *mass, __global double *phi, double softening, int nbodies)
{
    int i = get_global_id(0);
    if (i >= nbodies) return;
    const double xi = px[i], yi = py[i], eps2 = softening * softening;
    double acc = 0.0;
    for (int j = 0; j < nbodies; j++) {
        if (j == i) continue;
        double dx = px[j] - xi, dy = py[j] - yi;
        double r2 = dx * dx + dy * dy;
        acc += mass[j] * rsqrt(r2 + eps2);
    }
    phi[i] = -acc;
}
// bug precision: double acc ==> float acc
// bug precision: double dx ==> float dx
// bug epsilon: softening * softening ==> softening
// bug operator: continue ==> break
// bug index: mass[j] ==> mass[i]
// bug shape: j < nbodies ==> j < get_global_size(0)

__kernel void rewrite_ring(__global const double *px, __global const double *py, __global const double *mass, __global double *phi, double softening, int nbodies)
{
    int i = get_global_id(0);
    if (i >= nbodies) return;
    double acc = 0.0;
    for (int step = 1; step < nbodies; step++) {
        int j = (i + step) % nbodies;
        acc -= mass[j] / length((double3)(px[j] - px[i], py[j] - py[i], softening));
    }
    phi[i] = acc;
}

__kernel void rewrite_tiled(__global const double *px, __global const double *py, __global const double *mass, __global double *phi, double softening, int nbodies, __local double4 *bodies)
{
    int i = get_global_id(0), me = min(i, nbodies - 1), lid = get_local_id(0), tile = get_local_size(0);
    double acc = 0.0;
    for (int base = 0; base < nbodies; base += tile) {
        int mine = min(base + lid, nbodies - 1);
        bodies[lid] = (double4)(px[mine], py[mine], mass[mine], 0.0);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < min(tile, nbodies - base); k++) {
            double dx = bodies[k].x - px[me], dy = bodies[k].y - py[me];
            if (base + k != i)
                acc += bodies[k].z * rsqrt(fma(dx, dx, fma(dy, dy, softening * softening)));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < nbodies) phi[i] = -acc;
}
