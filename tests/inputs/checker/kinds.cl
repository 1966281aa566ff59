// Relatives of the other files here. Those named right_* have no fault.
#define I get_global_id(0)
#define L get_local_id(0)
#define AT (int2)(get_global_id(0), get_global_id(1))
#define PLACE place[I]
#define LOCAL_ONLY CLK_LOCAL_MEM_FENCE

// Images
constant sampler_t plain = CLK_ADDRESS_CLAMP_TO_EDGE;
constant sampler_t unbounded = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t tiled = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

kernel void right_pixels(read_only image2d_t src, write_only image2d_t dst)
{
    int2 size = get_image_dim(src);
    float4 sum = read_imagef(src, plain, AT - 1) + read_imagef(src, tiled, (float2)(1.5f, 2));
    if (sum.x >= 0 && sum.w >= 0 && all(AT < size) && get_image_channel_order(dst) != 0)
        write_imagef(dst, AT, sum + read_imagef(src, AT) + read_imagef(src, unbounded, AT));
}
kernel void unset_beside_size(write_only image2d_t dst)
{
    int limit;
    if (get_image_width(dst) > limit) write_imagef(dst, AT, (float4)(1));
}
kernel void pixel_before(write_only image2d_t dst) { write_imageui(dst, AT - (int2)(1, 0), (uint4)(1)); }
kernel void read_unbounded(read_only image2d_t src) { read_imagef(src, unbounded, AT + (int2)(0, 1)); }
kernel void read_bare(read_only image2d_t src) { read_imagei(src, AT + (int2)(1, 0)); }
kernel void by_integers(read_only image2d_t src, sampler_t s) { read_imagef(src, s, AT); }
kernel void by_reals(read_only image2d_t src, sampler_t s) { read_imagef(src, s, (float2)(0.5f)); }

// Division
kernel void divide(global const long *d, global long *out) { out[I] = 100; out[I] /= d[I]; }
kernel void divide_by_id(global const int *d, global int *out) { out[I] = d[I] / (int)I + d[I]; }
kernel void right_division(global const int *d, global float *out) { out[I] = (d[I] ? 9 / d[I] : 0) + 1.0f / d[I]; }

// Compare-and-swap
#define BITS(p) (volatile global uint *)(p)
#define ADD(p, v) do { uint was, now = as_uint(*(p)); \
    do { was = now; now = atomic_cmpxchg(BITS(p), was, as_uint(as_float(was) + v)); } while (now != was); } while (0)

void add(volatile global float *p, float v)
{
    union { uint bits; float real; } was, next;
    do {
        was.real = *p;
        next.real = was.real + v;
    } while (atomic_cmpxchg((volatile global uint *)p, was.bits, next.bits) != was.bits);
}
kernel void right_union(global float *sum) { add(&sum[0], 1); }
kernel void right_macro(global float *sum) { ADD(sum, 1); }
kernel void right_break(global int *sum)
{
    for (;;) {
        int was = sum[0];
        if (atomic_cmpxchg(sum, was, was + 1) == was) break;
    }
}
kernel void right_local(global int *sum)
{
    local int total;
    if (L == 0) total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int was = total, seen;
    while ((seen = atomic_cmpxchg(&total, was, was + 1)) != was) was = seen;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum[I] = total;
}
kernel void peeks_locally(global int *sum)
{
    local int total;
    if (L == 0) total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int was = total, seen;
    while ((seen = atomic_cmpxchg(&total, was, was + 1)) != was) was = seen;
    sum[I] = total;
}
kernel void no_retry(global int *sum)
{
    for (int k = 0; k < 2; k++) {
        int was = sum[0];
        atomic_cmpxchg(sum, was, was + 1);
    }
}
kernel void peeks(global float *sum, global float *out)
{
    add(sum, 1);
    out[I] = sum[0];
}
kernel void resets(global float *sum)
{
    if (I == 3) sum[0] = 0;
    add(sum, 1);
}

// Barriers and copies
kernel void global_fence(global int *out)
{
    local int t[8];
    t[L] = I;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[I] = t[7 - L];
}
kernel void fence_by_macro(global int *tmp, global int *out)
{
    tmp[I] = I;
    barrier(LOCAL_ONLY);
    out[I] = tmp[I ^ 1];
}
kernel void no_barrier(global int *tmp, global int *out)
{
    tmp[I] = I;
    out[I] = tmp[I ^ 1];
}
kernel void uneven_flags(global int *out) { barrier(L ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE); }
kernel void uneven_source(global int *in)
{
    local int t[8];
    event_t e = async_work_group_copy(t, in + L, 4, 0);
    wait_group_events(1, &e);
}

// Scatters
void put(global float *to, global const uint *where, float v) { to[where[I]] = v; }
kernel void via_variable(global const int *place, global float *out) { int j = place[I], k = j; out[k] = I; }
kernel void via_pointer(global const int *place, global float *out) { global float *p = out + PLACE; *p = I; }
kernel void via_helper(global const uint *place, global float *out) { put(out, place, I); }
kernel void via_vstore(global const int *place, global float *out) { vstore2((float2)(I), place[I], out); }
kernel void histogram(global const int *place, global int *out) { int v = place[I]; out[v]++; }
kernel void gather(global const int *place, global int *out) { out[I / 2] = place[I]; }
kernel void last_match(global const int *place, global int *out) { if (place[I] >= 0) out[0] = I; }
kernel void both(global const int *place, global int *out, global int *last) { out[place[I]] = I; last[0] = I; }
kernel void one_array(global const int *place, global int *out) { out[place[I] + 1] = I; out[0] = I; }
