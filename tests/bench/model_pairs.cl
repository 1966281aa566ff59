// Kernels for model_pairs.py. A define or an argument turns each one's effect on and off.
#define I get_global_id(0)
#define L get_local_id(0)
#define FLOATS global const float *in, global float *out

kernel void stride(FLOATS, int by) { out[I] = in[I * by]; }
kernel void scatter(FLOATS, int by) { out[I * by] = in[I]; }
kernel void shifted(FLOATS, int by) { out[I + by] = in[I + by]; }
kernel void gather(FLOATS, uint by) { out[I] = in[(uint)I * by % get_global_size(0)]; }

// Each work-item adds up `each` elements: its own run of them, or every so many.
kernel void chunks(FLOATS, int each, int own)
{
    float sum = 0;
    for (int k = 0; k < each; k++)
        sum += in[own ? I * each + k : k * get_global_size(0) + I];
    out[I] = sum;
}

// One field of records of 8, or of 8 arrays.
kernel void field(FLOATS, int packed) { out[I] = in[packed ? I * 8 + 3 : 3 * get_global_size(0) + I]; }

kernel void copy_bytes(global const uchar *in, global uchar *out) { out[I] = in[I]; }
kernel void copy_words(global const uint *in, global uint *out) { out[I] = in[I]; }
kernel void four_floats(FLOATS) { for (int k = 0; k < 4; k++) out[I * 4 + k] = in[I * 4 + k]; }
kernel void one_vector(global const float4 *in, global float4 *out) { out[I] = in[I]; }

kernel void banks(FLOATS, int by, int rounds)
{
    local float tile[2048];
    for (int k = L; k < 2048; k += 256)
        tile[k] = k;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < rounds; k++)
        sum += tile[L % 32 * by + k];
    out[I] = sum;
}

kernel void wide_banks(FLOATS, int by, int rounds)
{
    local float4 tile[512];
    tile[L] = tile[L + 256] = L;
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sum = 0;
    for (int k = 0; k < rounds; k++)
        sum += tile[L % 32 * by + k];
    out[I] = sum.x + sum.y + sum.z + sum.w;
}

kernel void table(constant float *in, global float *out, int spread, int rounds)
{
    float sum = 0;
    for (int k = 0; k < rounds; k++)
        sum += in[L % spread + k];
    out[I] = sum;
}

// Runs of `width` work-items take the same one of four ways.
kernel void branches(FLOATS, int width, int rounds)
{
    float x = in[I];
    const int way = I / width % 4;
    if (way == 0)
        for (int k = 0; k < rounds; k++) x = x * 0.5f + 1;
    else if (way == 1)
        for (int k = 0; k < rounds; k++) x = x * x * 0.1f;
    else if (way == 2)
        for (int k = 0; k < rounds; k++) x = 2 - x * 0.25f;
    else
        for (int k = 0; k < rounds; k++) x = x * (1 - x);
    out[I] = x;
}

// One work-item in 32 has a long loop: one in each warp, or whole warps.
kernel void long_tails(FLOATS, int width, int rounds)
{
    float x = in[I];
    for (int k = 0; k < (I / width % 32 ? 1 : rounds); k++)
        x = x * 0.5f + 1;
    out[I] = x;
}

kernel void count(FLOATS, int bins) { atomic_add((global int *)out + I % bins, (int)I); }

kernel void count_locally(FLOATS, int bins, int rounds)
{
    local int counts[256];
    counts[L] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < rounds; k++)
        atomic_add(&counts[(L % bins + k) % 256], (int)L);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[I] = counts[L];
}

kernel void waiting(FLOATS, int every, int rounds)
{
    float x = in[I];
    for (int k = 0; k < rounds; k += every) {
        for (int j = 0; j < every; j++)
            x = x * 0.5f + 1;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[I] = x;
}

#ifndef FORM
#define FORM 0
#endif

// A tree whose active work-items are scattered (0), side by side with their elements far apart (1),
// or side by side with their elements (2).
kernel void tree(FLOATS)
{
    local float tile[256];
    tile[L] = in[I];
    for (uint gap = 1; gap < 256; gap *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint at = FORM == 1 ? 2 * gap * L : L, to = FORM == 2 ? 128 / gap : gap;
        if (FORM == 0 ? (at & (2 * gap - 1)) == 0 : FORM == 1 ? at < 256 : at < to)
            tile[at] += tile[at + to];
    }
    if (L == 0)
        out[get_group_id(0)] = tile[0];
}
