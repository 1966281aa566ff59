#include "base/size.h"
#include "model/sample.h"

#include <math.h>
#include <string.h>

enum {
    A,
    B,
    C,
    M,
    K
};

enum {
    STRIP = 16, /* columns whose sums stay in registers, two rows at a time */
    DEPTH = 256,
};

static void add_strip(const float *const a[2], const float (*b)[STRIP], size_t depth,
                      float sums[2][STRIP])
{
    for (size_t i = 0; i < depth; i++) {
        for (size_t j = 0; j < STRIP; j++) {
            sums[0][j] += a[0][i] * b[i][j];
            sums[1][j] += a[1][i] * b[i][j];
        }
    }
}

/* Terms first..first+DEPTH of rows top..bottom. */
static void add_block(const kiln_host_job *job, size_t top, size_t bottom, size_t first)
{
    const float *a = job->in[A];
    const float *b = job->in[B];
    float *c = job->out[C];
    const size_t n = job->n;
    const size_t k = (size_t)job->values[K];
    const size_t depth = kiln_size_min(DEPTH, k - first);
    for (size_t left = 0; left < n; left += STRIP) {
        const size_t width = kiln_size_min(STRIP, n - left);
        float strip[DEPTH][STRIP] = {{0}};
        for (size_t i = 0; i < depth; i++)
            memcpy(strip[i], b + (first + i) * n + left, width * sizeof *b);
        for (size_t row = top; row < bottom; row += 2) {
            const size_t last = kiln_size_min(row + 1, bottom - 1);
            const float *const rows[2] = {a + row * k + first, a + last * k + first};
            float sums[2][STRIP] = {{0}};
            add_strip(rows, (const float(*)[STRIP])strip, depth, sums);
            for (size_t r = row; r <= last; r++)
                for (size_t j = 0; j < width; j++)
                    c[r * n + left + j] = (first ? c[r * n + left + j] : 0) + sums[r - row][j];
        }
    }
}

/* The plain product, ordered for the caches, so that a side of 4096 takes seconds. */
static void reference(const kiln_host_job *job)
{
    for (size_t top = job->first_row; top < job->end_row; top += DEPTH)
        for (size_t first = 0; first < (size_t)job->values[K]; first += DEPTH)
            add_block(job, top, kiln_size_min(top + DEPTH, job->end_row), first);
}

/* The squared lengths of a's rows, then of b's columns. */
static kiln_data_facts survey(const kiln_host_job *job)
{
    const float *a = job->in[A];
    const float *b = job->in[B];
    const size_t m = (size_t)job->values[M];
    const size_t k = (size_t)job->values[K];
    for (size_t row = 0; row < m; row++)
        for (size_t i = 0; i < k; i++)
            job->notes[row] += (double)a[row * k + i] * a[row * k + i];
    for (size_t i = 0; i < k; i++)
        for (size_t col = 0; col < job->n; col++)
            job->notes[m + col] += (double)b[i * job->n + col] * b[i * job->n + col];
    return (kiln_data_facts){0};
}

/* No partial sum exceeds the product of the two lengths. */
static double magnitude(const kiln_host_job *job, size_t index)
{
    return sqrt(job->notes[index / job->n] * job->notes[(size_t)job->values[M] + index % job->n]);
}

#define SCRATCH KILN_ROLE_SCRATCH, KILN_FLOAT

static const kiln_sample_argument arrays_of_1_0[] = {
    {"a_bands", SCRATCH, .count = "ceil(m/GROUP_ROWS)*GROUP_ROWS*ceil(k/DEPTH)*DEPTH"},
    {"b_padded", SCRATCH, .count = "ceil(n/GROUP_COLS)*GROUP_COLS*ceil(k/DEPTH)*DEPTH"},
    {"a_panels", SCRATCH, .count = "ceil(m/12)*12*k"},
    {"b_panels", SCRATCH, .count = "ceil(n/32)*32*k"},
    {0},
};

#define PACKED                                                                                     \
    .steps = {{"pack_gpu",                                                                         \
               "ceil(k/DEPTH)*DEPTH,max(ceil(m/GROUP_ROWS)*GROUP_ROWS,ceil(n/"                     \
               "GROUP_COLS)*GROUP_COLS)/4",                                                        \
               .helper = true},                                                                    \
              {"matmul_gpu", .global = "ceil(n/GROUP_COLS)*lx,ceil(m/GROUP_ROWS)"}},               \
    .terms = "k", .arguments = arrays_of_1_0

/* Each share of the rows packs b again, so there are only as many as keep the cores evenly busy. */
#define BLOCKS "ceil(n/BLOCK_COLS)"
static const kiln_sample_argument of_panels[] = {
    {"shares", KILN_ROLE_FIXED, KILN_UINT,
     .value = BLOCKS "%units ? min(min(ceil(4*units/" BLOCKS "),units),ceil(m/48)) : 1"},
    {"blocks", SCRATCH, .count = BLOCKS "*shares*ceil(BLOCK_COLS/64)*64*min(k,BLOCK_DEPTH)"},
    {0},
};

#define RAGGED "(n%4 || k%4)"
static const kiln_sample_argument of_tensor[] = {
    {"a_padded", SCRATCH, .count = "m*ceil(k/4)*4"},
    {"b_padded", SCRATCH, .count = "ceil(k/4)*4*ceil(n/4)*4"},
    {0},
};

/* Measured on an H100 and an H200. Few warps need many slices to fill the GPU, and many gain from a
 * few, which even out the last wave. But adding slices up pays only if each has enough terms. */
#define WARPS "ceil(m/32)*ceil(n/32)"
#define WANTED_SLICES                                                                              \
    WARPS "<=(k<2048 ? 1 : 2)*units ? 8 : " WARPS "<=32*units ? 4 : " WARPS "<=128*units ? 2 : 1"
#define USEFUL_SLICES "pow(2,floor(log2(max(k/(" WARPS "<=4*units ? 32 : 192),1))))"

static const kiln_form forms[] = {
    {"naive", .steps = {{"matmul", "n,m", .local = {16, 16}}}, .terms = "k"},
    {"tiled", .steps = {{"matmul_tiled", .global = "n,m"}}, .terms = "k"},
    {"blocked", .steps = {{"matmul_blocked", .global = "ceil(n/4),ceil(m/4)"}}, .terms = "k"},
    {"tuned", KILN_FOR_CPU,
     .steps = {{"matmul_panels", "ceil(n/BLOCK_COLS),shares", .local = {1, 1}}}, .terms = "k",
     .label = "panels", .arguments = of_panels, .defines = "BLOCK_COLS=n<1024*units ? 128 : 256"},
    {"tuned", .steps = {{"matmul_sliced", .global = "ceil(n/TILE_COLS)*lx,ceil(m/TILE_ROWS)"}},
     .terms = "k", .label = "sliced",
     .when = "!has_double_tensors && (min(m,n)<=64 || m*n<1.5*128*128*units)",
     .defines =
         "TILE_ROWS=m*n<64*64*units ? 32 : 64; TILE_COLS=TILE_ROWS; OWN_COLS=TILE_COLS/8; "
         "SLICES=128/TILE_ROWS; SLICE_DEPTH=local_bytes<32768 ? 4 : local_bytes<49152 ? 8 : 16"},
    {"tuned",
     .steps =
         {{"pad_to_fours", "max(n,k)+3,ceil(max(m,k)/4)", {64, 4}, .helper = true, .times = RAGGED},
          {"matmul_tensor", "ceil(n/32/WARPS_ACROSS)*lx,ceil(m/32/WARPS_DOWN)",
           .with = "a=" RAGGED " ? a_padded : a; b=" RAGGED " ? b_padded : b"}},
     .terms = "k", .label = "tensor", .when = "has_double_tensors", .arguments = of_tensor,
     .defines = "SLICES=min(" WANTED_SLICES "," USEFUL_SLICES "); "
                "WARPS_DOWN=SLICES==4 || " WARPS "<=units ? 1 : 2; WARPS_ACROSS=SLICES==1 ? 2 : 1"},
    {"tuned", PACKED, .label = "packed"},
    /* Release 1.0's, whose kernels are in the sources that users have edited and stored. */
    {"tuned", KILN_FOR_CPU,
     .steps = {{"pack_cpu", "ceil(max(m,k)/12)", {1}, .helper = true},
               {"matmul_cpu", "ceil(m/BLOCK_ROWS),ceil(n/BLOCK_COLS)", .local = {1, 1}}},
     .terms = "k", .label = "1.0", .arguments = arrays_of_1_0, .is_retired = true},
    {"tuned", PACKED, .label = "1.0", .file = "tuned-gpu-packed", .is_retired = true},
    {0},
};

const kiln_sample kiln_sample_matmul = {
    .name = "matmul",
    .summary = "The matrix product: c = a·b",
    .default_size = 512,
    .largest_simulated = 19,
    .bytes = "4*(m*k+k*n+m*n)",
    .flops = "2*m*n*k",
    .arguments =
        {
            [A] = {.name = "a",
                   .role = KILN_ROLE_IN,
                   .scalar = KILN_FLOAT,
                   .value = "random(-4,4,0.25)",
                   .count = "k,m"},
            [B] = {.name = "b",
                   .role = KILN_ROLE_IN,
                   .scalar = KILN_FLOAT,
                   .value = "random(-4,4,0.25)",
                   .count = "n,k"},
            [C] = {.name = "c", .role = KILN_ROLE_OUT, .scalar = KILN_FLOAT, .count = "n,m"},
            [M] = {.name = "m", .role = KILN_ROLE_EXTENT, .scalar = KILN_UINT, .value = "n"},
            [K] = {.name = "k", .role = KILN_ROLE_EXTENT, .scalar = KILN_UINT, .value = "n"},
            {.name = "n", .role = KILN_ROLE_FIXED, .scalar = KILN_UINT, .value = "n"},
        },
    .forms = forms,
    .reference = reference,
    .rows = "m",
    .notes = "m+n",
    .survey = survey,
    .magnitude = magnitude,
};
