// What `kiln peak` times. Each kernel does one thing as fast as a device can, and leaves a result
// that the host can predict exactly, so that neither a compiler nor a driver can skip any of it.
//
// The host defines FOR_CPU on a processor, DOUBLE for double precision, READ_BYTES and ROUND_STEPS.

// Memory -----------------------------------------------------------------------------------------

// fill makes element i hold i * factor: varied, because some memories compress constants. The four
// kernels after it are timed. A work-item of add_up reads READ_BYTES.

#ifdef FOR_CPU

// A work-item walks through one block, a cache line at a time. The processor fetches only a little
// ahead of each stream of addresses, so two streams keep more of the memory busy than one.
#define STREAMS 2
#define STREAM_LINES (READ_BYTES / STREAMS / sizeof(uint16))

size_t line_at(uint stream, uint line)
{
    return (get_global_id(0) * STREAMS + stream) * STREAM_LINES + line;
}

kernel void fill(global uint *array, uint factor)
{
    uint first = get_global_id(0) * (READ_BYTES / 4);
    for (uint i = 0; i < READ_BYTES / 4; i++)
        array[(size_t)first + i] = (first + i) * factor;
}

kernel void add_up(global const uint16 *array, global uint *sums)
{
    uint16 sum = 0;
    for (uint line = 0; line < STREAM_LINES; line++)
        for (uint stream = 0; stream < STREAMS; stream++)
            sum += array[line_at(stream, line)];
    uint4 rest = sum.s0123 + sum.s4567 + sum.s89ab + sum.scdef;
    sums[get_global_id(0)] = rest.x + rest.y + rest.z + rest.w;
}

// An ordinary store first fetches the line that it will replace. Clang has one that does not.
#ifdef __clang__
#define STORE(value, place) __builtin_nontemporal_store(value, &place)
#else
#define STORE(value, place) place = value
#endif

kernel void copy(global const uint16 *from, global uint16 *to)
{
    for (uint line = 0; line < STREAM_LINES; line++)
        for (uint stream = 0; stream < STREAMS; stream++)
            STORE(from[line_at(stream, line)], to[line_at(stream, line)]);
}

kernel void accumulate(global const uint16 *from, global uint16 *to)
{
    for (uint line = 0; line < STREAM_LINES; line++)
        for (uint stream = 0; stream < STREAMS; stream++)
            to[line_at(stream, line)] += from[line_at(stream, line)];
}

kernel void increment(global uint16 *array)
{
    for (uint line = 0; line < STREAM_LINES; line++)
        for (uint stream = 0; stream < STREAMS; stream++)
            array[line_at(stream, line)] += 1;
}

#else

// Neighbouring work-items touch neighbouring addresses, 16 bytes each. One that reads does so many
// times, so that writing its sum costs next to nothing.
#define LOADS (READ_BYTES / 16)

kernel void fill(global uint4 *array, uint factor)
{
    uint i = get_global_id(0);
    array[i] = (4 * i + (uint4)(0, 1, 2, 3)) * factor;
}

kernel void add_up(global const uint4 *restrict array, global uint *restrict sums)
{
    size_t i = get_group_id(0) * get_local_size(0) * LOADS + get_local_id(0);
    uint4 sum = 0;
#pragma unroll 8
    for (uint load = 0; load < LOADS; load++, i += get_local_size(0))
        sum += array[i];
    sums[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}

kernel void copy(global const uint4 *restrict from, global uint4 *restrict to)
{
    to[get_global_id(0)] = from[get_global_id(0)];
}

kernel void accumulate(global const uint4 *restrict from, global uint4 *restrict to)
{
    to[get_global_id(0)] += from[get_global_id(0)];
}

kernel void increment(global uint4 *array)
{
    array[get_global_id(0)] += 1;
}

#endif

// Arithmetic -------------------------------------------------------------------------------------

// A multiply-add takes several cycles, and the next one on the same number must wait for it. So a
// work-item keeps many numbers going, in vectors of 64 bytes. No two start alike, or the compiler
// would work out only one of them.
#ifdef DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double4 real4;
typedef double8 wide;
#define LANE_NUMBERS (wide)(0, 1, 2, 3, 4, 5, 6, 7)
#define FOLD(x) (x->lo + x->hi)
#else
typedef float real;
typedef float4 real4;
typedef float16 wide;
#define LANE_NUMBERS (wide)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define FOLD(x) (x->lo.lo + x->lo.hi + x->hi.lo + x->hi.hi)
#endif

// Both take a pointer: Clang warns of every call that passes a vector wider than the registers.
void start(wide *x, uint vector)
{
    *x = LANE_NUMBERS + (real)(16 * vector + get_global_id(0) % 256);
}

real total(const wide *x)
{
    real4 rest = FOLD(x);
    return rest.x + rest.y + rest.z + rest.w;
}

// `one` is 1, which the compiler cannot know. Each number therefore counts its multiply-adds.
#define STEP(x) x = x * one + one

#ifdef FOR_CPU

// Twelve registers keep a core's units busy, and more would spill on some. That is 3 of these
// vectors with SSE, 6 with AVX2 and 12 with AVX-512. The host tries each.
__attribute__((always_inline)) real count_up(real one, uint rounds, uint vectors)
{
    wide x[12];
#pragma unroll
    for (uint v = 0; v < 12; v++)
        start(&x[v], v);
#pragma unroll 4
    for (uint i = 0; i < rounds * ROUND_STEPS; i++) {
#pragma unroll
        for (uint v = 0; v < 12; v++)
            if (v < vectors)
                STEP(x[v]);
    }
    wide sum = 0;
#pragma unroll
    for (uint v = 0; v < 12; v++)
        if (v < vectors)
            sum += x[v];
    return total(&sum);
}

kernel void multiply_add_3(global real *totals, real one, uint rounds)
{
    totals[get_global_id(0)] = count_up(one, rounds, 3);
}

kernel void multiply_add_6(global real *totals, real one, uint rounds)
{
    totals[get_global_id(0)] = count_up(one, rounds, 6);
}

kernel void multiply_add_12(global real *totals, real one, uint rounds)
{
    totals[get_global_id(0)] = count_up(one, rounds, 12);
}

#else

// A GPU takes turns among many work-items, so one vector is enough. But its loop's own counting
// takes the place of arithmetic, so the ROUND_STEPS steps of a round are written out.
#define TWICE(statement) statement; statement
#define FOUR_TIMES(statement) TWICE(TWICE(statement))

kernel void multiply_add_1(global real *totals, real one, uint rounds)
{
    wide x;
    start(&x, 0);
    for (uint i = 0; i < rounds; i++) {
        TWICE(FOUR_TIMES(FOUR_TIMES(STEP(x))));
    }
    totals[get_global_id(0)] = total(&x);
}

#endif

// Latency ----------------------------------------------------------------------------------------

// The least that a launch can do and still be counted.
kernel void tick(global uint *launches)
{
    if (get_global_id(0) == 0)
        *launches += 1;
}
