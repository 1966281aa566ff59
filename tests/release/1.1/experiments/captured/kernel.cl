typedef struct { char kind; float weight; } item;

kernel void add(global const float *a, global const float *b, global float *sum)
{
    size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

// The same under other names, so that each scene's launch is saved.
kernel void twice(global const float *a, global const float *b, global float *sum)
{ sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)]; }
kernel void apart(global const float *a, global const float *b, global float *sum)
{ sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)]; }
kernel void mapped(global const float *a, global const float *b, global float *sum)
{ sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)]; }
kernel void hidden(global const float *a, global const float *b, global float *sum)
{ sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)]; }
kernel void gated(global const float *a, global const float *b, global float *sum)
{ sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)]; }
kernel void ungated(global const float *a, global const float *b, global float *sum)
{ sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)]; }

kernel void overlapping(global float *whole, global float *rest, int gap)
{
    rest[get_global_id(0)] = -1;
    whole[gap + get_global_id(0)] *= 3;
}

kernel void mixed(global const float *reals, global const uint *bits, global float *out)
{
    out[get_global_id(0)] = reals[get_global_id(0)] + (bits[get_global_id(0)] >> 23);
}

kernel void everything(global const item *items, global const uchar *bytes, constant float3 *points,
                       global const float *none, local float *tile, float2 pair, item first, long large,
                       char small, float tenth, global float *out)
{
    size_t i = get_global_id(0) - get_global_offset(0);
    tile[get_local_id(0)] = items[i].weight + ((global const float *)bytes)[i] + points[i].z;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[get_local_size(0) - 1 - get_local_id(0)] + pair.y + first.weight + large % 10 + small +
             tenth + (none ? 1000 : get_global_id(0));
}

kernel void resample(read_only image2d_t plane, read_only image3d_t volume, sampler_t sampler,
                     write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float level = read_imagef(plane, sampler, (convert_float2(at) + 0.5f) / 8).x;
    write_imagef(out, at, level + read_imagef(volume, (int4)(at.x % 4, at.y % 2, 1, 0)));
}

kernel void advance(global float *x, float step)
{
    x[get_global_id(0)] += step;
}

kernel void append(global int *count, global int *list)
{
    list[atomic_inc(count)] = get_global_id(0);
}

kernel void poke(global float *x, ulong index)
{
    x[index] = 1;
}
