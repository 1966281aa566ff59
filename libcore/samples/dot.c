#include "samples/reduction.h"

enum {
    X,
    Y,
    TOTAL
};

static void reference(const kiln_host_job *job)
{
    const float *x = job->in[X];
    const float *y = job->in[Y];
    double total = 0;
    for (size_t i = 0; i < job->n; i++)
        total += (double)x[i] * y[i];
    *(float *)job->out[TOTAL] = (float)total;
}

static kiln_data_facts survey(const kiln_host_job *job)
{
    return kiln_reduction_survey(job, job->in[X], job->in[Y]);
}

static const kiln_form forms[] = {
    {"naive", .steps = {{"clear", "1", {1}, .helper = true}, {"dot_product", "n", .local = {256}}},
     .terms = "n"},
    {"tree", .steps = {{"clear", "1", {1}, .helper = true}, {"dot_tree", "n", .local = {256}}},
     .terms = "groups+lx"},
    {"strided",
     .steps = {{"clear", "1", {1}, .helper = true},
               {"dot_strided", "min(ceil(n/lx/16),PARTS)*lx", .local = {256}}},
     .terms = "n/gx+groups+lx"},
    {"tuned", KILN_FOR_CPU,
     .steps = {{"dot_cpu", "parts", .local = {1}}, {"add_parts", "lx", {16}, .helper = true}},
     .terms = "n/parts/16+256"},
    {"tuned",
     .steps = {{"dot_gpu", "parts*lx", .local = {256}}, {"add_parts", "lx", {256}, .helper = true}},
     .terms = "n/gx+256"},
    {0},
};

const kiln_sample kiln_sample_dot = {
    .name = "dot",
    .summary = "Multiplies two arrays and adds up the products",
    .default_size = 1000000,
    .bytes = "8*n",
    .flops = "2*n",
    .arguments =
        {
            [X] = {.name = "x",
                   .role = KILN_ROLE_IN,
                   .scalar = KILN_FLOAT,
                   .value = "random(-2,2,0.25)"},
            [Y] = {.name = "y",
                   .role = KILN_ROLE_IN,
                   .scalar = KILN_FLOAT,
                   .value = "random(-4,4,0.25)"},
            [TOTAL] = {.name = "total", .role = KILN_ROLE_OUT, .scalar = KILN_FLOAT, .count = "1"},
            {.name = "n", .role = KILN_ROLE_FIXED, .scalar = KILN_ULONG, .value = "n"},
            {.name = "parts",
             .role = KILN_ROLE_FIXED,
             .scalar = KILN_UINT,
             .value = KILN_REDUCTION_PARTS},
            {.name = "partial", .role = KILN_ROLE_SCRATCH, .scalar = KILN_FLOAT, .count = "parts"},
            {.name = "tree", .role = KILN_ROLE_SCRATCH, .scalar = KILN_FLOAT, .count = "lx"},
        },
    .forms = forms,
    .reference = reference,
    .notes = KILN_REDUCTION_NOTES,
    .survey = survey,
    .magnitude = kiln_reduction_magnitude,
};
