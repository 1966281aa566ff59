// Running totals: y[i] = x[0] + ... + x[i]. Each element seems to wait for the one before, but a
// piece of the array needs only one number from outside: the total of the pieces before it.

#ifndef BLOCK
#define BLOCK 1024 // elements in a piece; a power of two
#endif
#ifndef SPANS
#define SPANS 4096 // the most pieces that the tuned kernels use
#endif
#if BLOCK & (BLOCK - 1)
#error BLOCK must be a power of two
#endif

// naive: several passes. Total each piece, scan the totals, then scan each piece from its start.
kernel void total_pieces(global const uint *x, global uint *totals, ulong n)
{
    size_t piece = get_global_id(0);
    uint total = 0;
    for (size_t i = piece * BLOCK; i < (piece + 1) * BLOCK && i < n; i++)
        total += x[i];
    if (piece * BLOCK < n)
        totals[piece] = total;
}

kernel void scan_totals_alone(global uint *totals, ulong n)
{
    uint before = 0;
    for (size_t piece = 0; piece * BLOCK < n; piece++) {
        uint total = totals[piece];
        totals[piece] = before;
        before += total;
    }
}

kernel void scan_pieces(global const uint *x, global uint *y, global const uint *totals, ulong n)
{
    size_t piece = get_global_id(0);
    if (piece * BLOCK >= n)
        return;
    uint running = totals[piece];
    for (size_t i = piece * BLOCK; i < (piece + 1) * BLOCK && i < n; i++)
        y[i] = running += x[i];
}

// blocks: a whole work-group scans each piece in local memory, work-efficiently: up a tree and
// down again takes two additions for each element, however many work-items share them.
void scan_block(global const uint *from, ulong count, local uint *block)
{
    uint me = get_local_id(0), size = get_local_size(0);
    for (uint i = me; i < BLOCK; i += size)
        block[i] = i < count ? from[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = 1; step < BLOCK; step *= 2) {
        for (uint i = (me + 1) * 2 * step - 1; i < BLOCK; i += size * 2 * step)
            block[i] += block[i - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (uint step = BLOCK / 4; step > 0; step /= 2) {
        for (uint i = (me + 1) * 2 * step - 1; i + step < BLOCK; i += size * 2 * step)
            block[i + step] += block[i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

kernel void scan_blocks(global const uint *x, global uint *y, global uint *totals, ulong n)
{
    local uint block[BLOCK];
    size_t first = get_group_id(0) * BLOCK;
    scan_block(x + first, n - first, block);
    for (uint i = get_local_id(0); i < BLOCK && first + i < n; i += get_local_size(0))
        y[first + i] = block[i];
    if (get_local_id(0) == 0)
        totals[get_group_id(0)] = block[BLOCK - 1];
}

kernel void scan_totals(global uint *totals, ulong n)
{
    local uint block[BLOCK];
    ulong pieces = (n + BLOCK - 1) / BLOCK;
    uint before = 0;
    for (size_t first = 0; first < pieces; first += BLOCK) {
        scan_block(totals + first, pieces - first, block);
        for (uint i = get_local_id(0); i < BLOCK && first + i < pieces; i += get_local_size(0))
            totals[first + i] = before + block[i];
        before += block[BLOCK - 1];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

kernel void add_totals(global uint *y, global const uint *totals, ulong n)
{
    size_t i = get_global_id(0);
    if (i >= BLOCK && i < n)
        y[i] += totals[i / BLOCK - 1];
}

// tuned, for a GPU: y is written once and never read. The pieces are few and long, so each
// work-group can add up the totals before its own, and the middle pass goes.
uint4 load4(global const uint *x, size_t i, size_t end)
{
    if (i + 4 <= end)
        return *(global const uint4 *)(x + i);
    return (uint4)(i < end ? x[i] : 0, i + 1 < end ? x[i + 1] : 0, i + 2 < end ? x[i + 2] : 0, 0);
}

void store4(uint4 v, global uint *y, size_t i, size_t end)
{
    if (i + 4 <= end)
        *(global uint4 *)(y + i) = v;
    else
        for (; i < end; i++, v = v.yzwx)
            y[i] = v.x;
}

uint4 scan4(uint4 v)
{
    v.y += v.x;
    v.z += v.y;
    v.w += v.z;
    return v;
}

// Four scans across the work-group at once, one in each component. *all gets their totals.
uint4 scan_group(uint4 mine, local uint4 *shared, uint4 *all)
{
    uint me = get_local_id(0), size = get_local_size(0);
    shared[me] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = 1; step < size; step *= 2) {
        mine += me >= step ? shared[me - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        shared[me] = mine;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *all = shared[size - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return mine;
}

kernel void total_spans_gpu(global const uint *x, global uint *span_totals, ulong n, ulong span,
                            local uint4 *shared)
{
    size_t first = get_group_id(0) * span, end = min((ulong)first + span, n);
    size_t row = 4 * get_local_size(0), i = first + 4 * get_local_id(0);
    uint4 mine = 0, all;
    for (; i + 3 * row + 4 <= end; i += 4 * row)
        for (int r = 0; r < 4; r++)
            mine += *(global const uint4 *)(x + i + r * row);
    for (; i < end; i += row)
        mine += load4(x, i, end);
    scan_group(mine, shared, &all);
    if (get_local_id(0) == 0)
        span_totals[get_group_id(0)] = scan4(all).w;
}

kernel void scan_spans_gpu(global const uint *x, global uint *y, global const uint *span_totals,
                           ulong n, ulong span, local uint4 *shared)
{
    size_t first = get_group_id(0) * span, end = min((ulong)first + span, n);
    size_t row = 4 * get_local_size(0), me = 4 * get_local_id(0);
    uint4 earlier = 0, all;
    for (size_t i = me; i < get_group_id(0); i += row)
        earlier += load4(span_totals, i, get_group_id(0));
    scan_group(earlier, shared, &all);
    uint carry = scan4(all).w;

    for (; first < end; first += 4 * row) { // four rows at a time, each read side by side
        uint4 v[4];
        for (int r = 0; r < 4; r++)
            v[r] = load4(x, first + r * row + me, end);
        for (int r = 0; r < 4; r++)
            v[r] = scan4(v[r]);
        uint4 mine = (uint4)(v[0].w, v[1].w, v[2].w, v[3].w);
        uint4 before = scan_group(mine, shared, &all) - mine;
        before += carry + scan4(all) - all;
        carry += scan4(all).w;
        for (int r = 0; r < 4; r++, before = before.yzwx)
            store4(v[r] + before.x, y, first + r * row + me, end);
    }
}

// A CPU fetches a cache line before it overwrites it, unless the store says not to. Clang can.
#if defined(__clang__) && defined(__x86_64__)
#define STREAM(value, to) __builtin_nontemporal_store(value, to)
#else
#define STREAM(value, to) (*(to) = (value))
#endif

// tuned, for a CPU: the same two passes with one work-item for each piece, scanning in vectors.
kernel void total_spans_cpu(global const uint *x, global uint *span_totals, ulong n, ulong span)
{
    size_t first = get_global_id(0) * span;
    if (first + span >= n) // nothing follows the last piece
        return;
    uint total = 0;
    for (size_t i = first; i < first + span; i++)
        total += x[i];
    span_totals[get_global_id(0)] = total;
}

kernel void scan_spans_cpu(global const uint *x, global uint *y, global const uint *span_totals,
                           ulong n, ulong span)
{
    size_t i = get_global_id(0) * span, end = min((ulong)i + span, n);
    if (i >= n)
        return;
    uint running = 0;
    for (size_t piece = 0; piece < get_global_id(0); piece++)
        running += span_totals[piece];
    for (; i + 8 <= end; i += 8) {
        uint8 v = *(global const uint8 *)(x + i);
        v += v.s00224466 & (uint8)(0, ~0u, 0, ~0u, 0, ~0u, 0, ~0u); // in pairs, fours, then all eight
        v += v.s11115555 & (uint8)(0, 0, ~0u, ~0u, 0, 0, ~0u, ~0u);
        v += v.s33333333 & (uint8)(0, 0, 0, 0, ~0u, ~0u, ~0u, ~0u);
        STREAM(v + running, (global uint8 *)(y + i));
        running += v.s7;
    }
    for (; i < end; i++)
        y[i] = running += x[i];
}
