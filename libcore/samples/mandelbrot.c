#include "model/sample.h"

#include <stdint.h>

enum {
    ROUNDS,
    LEFT,
    TOP,
    PIXEL,
    LIMIT
};

/* In floats, and rounded as the kernels round: one bit's difference can change a count. */
static uint32_t count_rounds(float cx, float cy, uint32_t limit)
{
    float x = 0;
    float y = 0;
    uint32_t count = 0;
    for (; count < limit && x * x + y * y <= 4; count++) {
        const float next_x = x * x - y * y + cx;
        y = (x + x) * y + cy;
        x = next_x;
    }
    return count;
}

static void reference(const kiln_host_job *job)
{
    uint32_t *rounds = job->out[ROUNDS];
    const float pixel = (float)job->values[PIXEL];
    for (size_t row = job->first_row; row < job->end_row; row++)
        for (size_t col = 0; col < job->n; col++)
            rounds[row * job->n + col] = count_rounds((float)job->values[LEFT] + (float)col * pixel,
                                                      (float)job->values[TOP] - (float)row * pixel,
                                                      (uint32_t)job->values[LIMIT]);
}

/* A round is three multiplications and four additions, without its test. */
static kiln_data_facts survey(const kiln_host_job *job)
{
    const uint32_t *rounds = job->out[ROUNDS];
    double total = 0;
    for (size_t i = 0; i < job->n * job->n; i++)
        total += rounds[i];
    return (kiln_data_facts){.flops = 7 * total};
}

static const kiln_form forms[] = {
    {"naive", .steps = {{"mandelbrot", "n,n", .local = {16, 16}}}},
    {"tuned", KILN_FOR_CPU, .steps = {{"mandelbrot_cpu", "ceil(n/16),n", .local = {4, 1}}}},
    {"tuned", .steps = {{"mandelbrot_gpu", "n,n", .local = {8, 16}}}},
    {0},
};

const kiln_sample kiln_sample_mandelbrot = {
    .name = "mandelbrot",
    .summary = "Draws the Mandelbrot set",
    .default_size = 768,
    .largest_simulated = 33,
    .bytes = "4*n*n",
    .arguments =
        {
            [ROUNDS] =
                {.name = "rounds", .role = KILN_ROLE_OUT, .scalar = KILN_UINT, .count = "n,n"},
            [LEFT] =
                {.name = "left", .role = KILN_ROLE_VALUE, .scalar = KILN_FLOAT, .value = "-2.25"},
            [TOP] = {.name = "top", .role = KILN_ROLE_VALUE, .scalar = KILN_FLOAT, .value = "1.5"},
            [PIXEL] =
                {.name = "pixel", .role = KILN_ROLE_VALUE, .scalar = KILN_FLOAT, .value = "3/n"},
            [LIMIT] =
                {.name = "limit", .role = KILN_ROLE_VALUE, .scalar = KILN_UINT, .value = "256"},
            {.name = "n", .role = KILN_ROLE_FIXED, .scalar = KILN_UINT, .value = "n"},
        },
    .forms = forms,
    .reference = reference,
    .rows = "n",
    .survey = survey,
};
