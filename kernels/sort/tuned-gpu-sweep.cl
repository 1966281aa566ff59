// Sorts 32-bit keys, the smallest first.

// tuned, for a GPU: each pass reads the keys once and writes them once. All four digits are counted
// at the start. In a pass, a work-group orders its tile in local memory, posts how many keys it has
// of each digit, and learns where they go from what the work-groups before it have posted.

#ifndef KEYS
#define KEYS 22 // that each work-item holds. tune: 8, 12, 16, 22, 28, 32, 36
#endif
#ifndef LOOKS
#define LOOKS 4 // posts that are read at a time. tune: 1, 2, 4, 8
#endif
#ifndef PATIENCE
#define PATIENCE 100000 // looks at a post before giving up on it
#endif
#define DIGITS 256 // and work-items in a group: each looks after one
#define TILE (DIGITS * KEYS)
#define WARPS (DIGITS / 32)
#define COPIES 4 // of the counters, so that fewer work-items queue for one
#define INLINE __attribute__((always_inline))

// A post is a count, below 2 bits that say of what: of the tile alone, or of all the keys that
// go before its end. The bits go on counting from pass to pass, so the posts are cleared only once.
#define COUNT 0x3fffffffu
#define STALE(pass) (2 * (pass) << 30)
#define ALONE(pass) ((2 * (pass) + 1) << 30)
#define THROUGH(pass) STALE(pass + 1)

#ifdef cl_nv_pragma_unroll // on NVIDIA's GPUs, a volatile read never comes from a stale cache
#define READ(post) (*(post))
#else
#define READ(post) atomic_or(post, 0)
#endif

INLINE uint digit_of(uint key, uint pass)
{
    return key >> 8 * pass & 255;
}

kernel void clear_totals(global uint *totals)
{
    for (uint i = get_global_id(0); i < 4 * DIGITS; i += get_global_size(0))
        totals[i] = 0;
}

INLINE void tally(local uint counts[4 * DIGITS][COPIES], uint key)
{
#pragma unroll
    for (uint pass = 0; pass < 4; pass++)
        atomic_inc(&counts[pass * DIGITS + digit_of(key, pass)][get_local_id(0) % COPIES]);
}

kernel void count_all_digits(global const uint *keys, global uint *totals, global uint *posts,
                             ulong n)
{
    local uint counts[4 * DIGITS][COPIES];
    uint me = get_local_id(0), first = get_global_id(0), stride = get_global_size(0);
    for (uint i = me; i < 4 * DIGITS * COPIES; i += get_local_size(0))
        counts[i / COPIES][i % COPIES] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = first; i < n / 4; i += stride) {
        uint4 v = ((global const uint4 *)keys)[i];
        tally(counts, v.x), tally(counts, v.y), tally(counts, v.z), tally(counts, v.w);
    }
    for (uint i = n / 4 * 4 + first; i < n; i += stride)
        tally(counts, keys[i]);
    for (uint i = first; i < (n + TILE - 1) / TILE * DIGITS; i += stride)
        posts[i] = STALE(0u);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = me; i < 4 * DIGITS; i += get_local_size(0)) {
        uint count = 0;
        for (int copy = 0; copy < COPIES; copy++)
            count += counts[i][copy];
        atomic_add(&totals[i], count);
    }
}

// The values in `room` that lie before this work-item's are summed in two steps, each after a
// barrier: within its run of 16, and then over the earlier runs.
INLINE uint sum_in_run(local uint *room)
{
    uint me = get_local_id(0), sum = 0;
#pragma unroll
    for (int i = 0; i < 15; i++)
        sum += i < me % 16 ? room[me / 16 * 16 + i] : 0;
    if (me % 16 == 15)
        room[DIGITS + me / 16] = sum + room[me];
    return sum;
}

INLINE uint sum_of_runs(local const uint *room)
{
    uint me = get_local_id(0), sum = 0;
#pragma unroll
    for (int i = 0; i < 15; i++)
        sum += i < me / 16 ? room[DIGITS + i] : 0;
    return sum;
}

// OpenCL does not promise that another work-group runs while this one waits. So a post that does
// not arrive is worked out here: slowly, but never wrongly.
INLINE uint count_unposted(global const uint *from, global const uint *totals, uint tile, uint pass)
{
    uint digit = get_local_id(0), count = 0;
    for (uint i = 0; i < TILE; i++)
        count += digit_of(from[tile * TILE + i], pass) == digit;
    for (uint lower = 0; tile == 0 && lower < digit; lower++)
        count += totals[pass * DIGITS + lower];
    return count;
}

// How many keys go before this tile's first of this work-item's digit.
INLINE uint look_back(global const uint *from, global const uint *totals,
                      volatile global uint *posts, uint pass)
{
    uint count = 0;
    for (int tile = (int)get_group_id(0) - 1, waited = 0; tile >= 0;) {
        uint seen[LOOKS];
#pragma unroll
        for (int i = 0; i < LOOKS; i++)
            seen[i] = READ(posts + max(tile - i, 0) * DIGITS + (uint)get_local_id(0));
        bool goes_on = true;
#pragma unroll
        for (int i = 0; i < LOOKS; i++) {
            goes_on = goes_on && tile >= 0 && (seen[i] & ~COUNT) != STALE(pass);
            if (goes_on) {
                count += seen[i] & COUNT;
                tile = (seen[i] & ~COUNT) == THROUGH(pass) ? -1 : tile - 1;
                waited = 0;
            }
        }
        if (tile >= 0 && ++waited > PATIENCE)
            count += count_unposted(from, totals, tile--, pass);
    }
    return count;
}

// Keys of one digit must keep the order of the earlier passes. They do if each 32 work-items take
// their places in step and in turn, as on NVIDIA's GPUs. Nothing promises that, so it is checked,
// and mended by insertion.
INLINE void keep_order(local uint *ordered, local uint *is_mixed, uint size, uint first, uint end,
                       uint pass)
{
    uint unsorted_bits = 24 - 8 * pass;
    bool sees_fault = false;
#pragma unroll
    for (uint i = 0, at = get_local_id(0); i < KEYS; i++, at += DIGITS)
        if (at + 1 < size)
            sees_fault |= ordered[at] << unsorted_bits > ordered[at + 1] << unsorted_bits;
    if (sees_fault)
        atomic_or(is_mixed, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = first + 1; *is_mixed && i < end; i++) {
        uint key = ordered[i], at = i;
        for (; at > first && ordered[at - 1] << unsorted_bits > key << unsorted_bits; at--)
            ordered[at] = ordered[at - 1];
        ordered[at] = key;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(DIGITS, 1, 1)))
void sweep_digit(global const uint *restrict from, global uint *restrict to,
                 global const uint *totals, volatile global uint *posts, ulong n, uint pass)
{
    local uint ordered[TILE], places[WARPS][DIGITS], moves[DIGITS], room[DIGITS + 16], is_mixed;
    uint me = get_local_id(0), tile = get_group_id(0);
    uint size = min((uint)n - tile * TILE, (uint)TILE);
    uint warp = me / 32, first = warp * 32 * KEYS + me % 32, keys[KEYS];
    int held = ((int)size - (int)first + 31) >> 5; // how many of its keys there are, at most
#pragma unroll
    for (int i = 0; i < KEYS; i++)
        keys[i] = i < held ? (from + tile * TILE + first)[32 * i] : 0;
#pragma unroll
    for (int w = 0; w < WARPS; w++)
        places[w][me] = 0;
    if (me == 0)
        is_mixed = 0;
    if (tile == 0)
        room[me] = totals[pass * DIGITS + me];
    barrier(CLK_LOCAL_MEM_FENCE);

    uint start = tile == 0 ? sum_in_run(room) : 0;
#pragma unroll
    for (int i = 0; i < KEYS; i++)
        if (i < held)
            atomic_inc(&places[warp][digit_of(keys[i], pass)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    start += tile == 0 ? sum_of_runs(room) : 0;
    uint count = 0;
#pragma unroll
    for (int w = 0; w < WARPS; w++) {
        uint in_warp = places[w][me];
        places[w][me] = count;
        count += in_warp;
    }
    volatile global uint *post = posts + tile * DIGITS + me;
    atomic_xchg(post, tile ? ALONE(pass) | count : THROUGH(pass) | (start + count));

    room[me] = count;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint before = sum_in_run(room);
    barrier(CLK_LOCAL_MEM_FENCE);
    before += sum_of_runs(room);
#pragma unroll
    for (int w = 0; w < WARPS; w++)
        places[w][me] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < KEYS; i++)
        if (i < held)
            ordered[atomic_inc(&places[warp][digit_of(keys[i], pass)])] = keys[i];

    start += look_back(from, totals, posts, pass);
    atomic_xchg(post, THROUGH(pass) | (start + count));
    moves[me] = start - before;
    barrier(CLK_LOCAL_MEM_FENCE);
    keep_order(ordered, &is_mixed, pass ? size : 0, before, before + count, pass);
#pragma unroll
    for (uint i = 0, at = me; i < KEYS; i++, at += DIGITS)
        if (at < size)
            to[moves[digit_of(ordered[at], pass)] + at] = ordered[at];
}
