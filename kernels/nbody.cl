// Gravity among n bodies: each one's acceleration, from the pull of all the others. A body is
// (x, y, z, mass). `softening` is added to each squared distance, so that no pull is infinite.

float4 add_pull(float4 sum, float4 on, float4 from, float softening)
{
    float4 d = from - on;
    float inverse = rsqrt(softening + d.x * d.x + d.y * d.y + d.z * d.z);
    sum += d * (from.w * inverse * inverse * inverse);
    sum.w = 0;
    return sum;
}

// naive: one work-item for each body, which reads every other one from global memory.
kernel void nbody(global const float4 *bodies, global float4 *acceleration, uint n, float softening)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    float4 sum = 0;
    for (uint j = 0; j < n; j++)
        sum = add_pull(sum, bodies[i], bodies[j], softening);
    acceleration[i] = sum;
}

// tuned, for a GPU: the work-group fetches a tile of bodies into local memory, one each, and all
// its work-items use them.
kernel void nbody_gpu(global const float4 *bodies, global float4 *acceleration, uint n,
                      float softening, local float4 *tile)
{
    uint i = get_global_id(0), me = get_local_id(0), size = get_local_size(0);
    float4 self = bodies[min(i, n - 1)], sum = 0;
    for (uint first = 0; first < n; first += size) {
        tile[me] = bodies[min(first + me, n - 1)];
        barrier(CLK_LOCAL_MEM_FENCE);
        uint count = min(size, n - first);
        for (uint j = 0; j < count; j++)
            sum = add_pull(sum, self, tile[j], softening);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        acceleration[i] = sum;
}

// tuned, for a CPU: 16 bodies at once, with each coordinate in a vector of its own.
kernel void nbody_cpu(global const float4 *bodies, global float4 *acceleration, uint n,
                      float softening)
{
    uint first = get_global_id(0) * 16;
    float xs[16], ys[16], zs[16];
    for (uint i = 0; i < 16; i++) {
        float4 body = bodies[min(first + i, n - 1)];
        xs[i] = body.x, ys[i] = body.y, zs[i] = body.z;
    }
    float16 x = vload16(0, xs), y = vload16(0, ys), z = vload16(0, zs), ax = 0, ay = 0, az = 0;
    for (uint j = 0; j < n; j++) {
        float4 other = bodies[j];
        float16 dx = other.x - x, dy = other.y - y, dz = other.z - z;
        float16 squared = softening + dx * dx + dy * dy + dz * dz;
        float16 strength = other.w / (squared * sqrt(squared));
        ax += dx * strength, ay += dy * strength, az += dz * strength;
    }
    vstore16(ax, 0, xs), vstore16(ay, 0, ys), vstore16(az, 0, zs);
    for (uint i = 0; i < 16 && first + i < n; i++)
        acceleration[first + i] = (float4)(xs[i], ys[i], zs[i], 0);
}
