#include "samples/reduction.h"

enum {
    X,
    TOTAL
};

static const unsigned char source[] = {
#include "reduce.cl.inc"
#include "sum.cl.inc"
    0};

static void reference(const kiln_host_job *job)
{
    const float *x = job->in[X];
    double total = 0;
    for (size_t i = 0; i < job->n; i++)
        total += x[i];
    *(float *)job->out[TOTAL] = (float)total;
}

static kiln_survey survey(const kiln_host_job *job)
{
    return kiln_reduction_survey(job, job->in[X], NULL);
}

static const kiln_variant variants[] = {
    {"naive", KILN_FOR_ANY_DEVICE, {{"clear", "1", {1}, true}, {"sum", "n", {256}, false}}, "n"},
    {"tree",
     KILN_FOR_ANY_DEVICE,
     {{"clear", "1", {1}, true}, {"sum_tree", "n", {256}, false}},
     "groups+lx"},
    {"strided",
     KILN_FOR_ANY_DEVICE,
     {{"clear", "1", {1}, true}, {"sum_strided", "min(ceil(n/lx/16),PARTS)*lx", {256}, false}},
     "n/gx+groups+lx"},
    {"tuned",
     KILN_FOR_CPU,
     {{"sum_cpu", "parts", {1}, false}, {"add_parts", "lx", {16}, true}},
     "n/parts/16+256"},
    {"tuned",
     KILN_FOR_ANY_DEVICE,
     {{"sum_gpu", "parts*lx", {256}, false}, {"add_parts", "lx", {256}, true}},
     "n/gx+256"},
    {0},
};

const kiln_sample kiln_sample_sum = {
    .name = "sum",
    .summary = "Adds up an array",
    .source = (const char *)source,
    .default_size = 1000000,
    .bytes = "4*n",
    .flops = "n",
    .arguments =
        {
            [X] = {.name = "x",
                   .role = KILN_ROLE_IN,
                   .scalar = KILN_FLOAT,
                   .value = "random(-2,2,0.25)"},
            [TOTAL] = {.name = "total", .role = KILN_ROLE_OUT, .scalar = KILN_FLOAT, .count = "1"},
            {.name = "n", .role = KILN_ROLE_FIXED, .scalar = KILN_ULONG, .value = "n"},
            {.name = "parts",
             .role = KILN_ROLE_FIXED,
             .scalar = KILN_UINT,
             .value = KILN_REDUCTION_PARTS},
            {.name = "partial", .role = KILN_ROLE_SCRATCH, .scalar = KILN_FLOAT, .count = "parts"},
            {.name = "tree", .role = KILN_ROLE_SCRATCH, .scalar = KILN_FLOAT, .count = "lx"},
        },
    .variants = variants,
    .reference = reference,
    .notes = KILN_REDUCTION_NOTES,
    .survey = survey,
    .magnitude = kiln_reduction_magnitude,
};
