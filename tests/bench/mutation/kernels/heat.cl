// One explicit step of the heat equation; the border keeps its values.

__kernel void ref(__global const float *T, __global float *Tnext, int nx, int ny, float rx, float ry)
{
    int i = get_global_id(0), j = get_global_id(1);
    if (i >= nx || j >= ny) return;
    float c = T[j * nx + i];
    if (i > 0 && j > 0 && i < nx - 1 && j < ny - 1)
        c += rx * (T[j * nx + i - 1] - 2 * c + T[j * nx + i + 1]) + ry * (T[(j - 1) * nx + i] - 2 * c + T[(j + 1) * nx + i]);
    Tnext[j * nx + i] = c;
}

__kernel void original(__global const float *T, __global float *Tnext, int nx, int ny, float rx, float ry)
{
    int i = get_global_id(0), j = get_global_id(1);
    if (i >= nx || j >= ny) return;
    int p = j * nx + i;
    if (i == 0 || j == 0 || i == nx - 1 || j == ny - 1) {
        Tnext[p] = T[p];
        return;
    }
    float d2x = T[p - 1] - 2.0f * T[p] + T[p + 1];
    float d2y = T[p - nx] - 2.0f * T[p] + T[p + nx];
    Tnext[p] = T[p] + rx * d2x + ry * d2y;
}
// bug shape: j * nx + i ==> j * ny + i
// bug shape: T[p + nx] ==> T[p + ny]
// bug shape: j == ny - 1 ==> j == nx - 1
// bug scalars: rx * d2x + ry * d2y ==> ry * d2x + rx * d2y
// bug guard: i >= nx || j >= ny ==> i >= nx && j >= ny
// bug edge: Tnext[p] = T[p]; ==>
// bug bounds: i == nx - 1 ==> i == nx

__kernel void rewrite_rows_first(__global const float *T, __global float *Tnext, int nx, int ny, float rx, float ry)
{
    int j = get_global_id(0), i = get_global_id(1);
    if (i >= nx || j >= ny) return;
    int p = j * nx + i;
    bool inside = i > 0 && j > 0 && i < nx - 1 && j < ny - 1;
    Tnext[p] = inside ? T[p] + rx * (T[p - 1] - 2 * T[p] + T[p + 1]) + ry * (T[p - nx] - 2 * T[p] + T[p + nx]) : T[p];
}

__kernel void rewrite_weights(__global const float *T, __global float *Tnext, int nx, int ny, float rx, float ry)
{
    int i = get_global_id(0), j = get_global_id(1);
    if (i >= nx || j >= ny) return;
    int p = j * nx + i;
    float value = T[p];
    if (i > 0 && j > 0 && i < nx - 1 && j < ny - 1)
        value = (1 - 2 * rx - 2 * ry) * value + rx * (T[p - 1] + T[p + 1]) + ry * (T[p - nx] + T[p + nx]);
    Tnext[p] = value;
}
