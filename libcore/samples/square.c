#include "model/sample.h"

enum {
    INPUT,
    OUTPUT,
    N
};

static const unsigned char source[] = {
#include "square.cl.inc"
    0};

static void reference(const kiln_host_job *job)
{
    const float *input = job->in[INPUT];
    float *output = job->out[OUTPUT];
    const size_t n = job->n;
    for (size_t i = 0; i < n; i++)
        output[i] = input[i] * input[i];
}

static const kiln_variant variants[] = {
    {"naive", KILN_FOR_ANY_DEVICE, {{"square", "n", {256}, false}}, NULL},
    {"tuned", KILN_FOR_CPU, {{"square_cpu", "ceil(n/16384)", {1}, false}}, NULL},
    {"tuned", KILN_FOR_ANY_DEVICE, {{"square_gpu", "ceil(n/4)", {128}, false}}, NULL},
    {0},
};

const kiln_sample kiln_sample_square = {
    .name = "square",
    .summary = "Squares each element",
    .source = (const char *)source,
    .default_size = 1000000,
    .bytes = "8*n",
    .flops = "n",
    .arguments =
        {
            [INPUT] =
                {.name = "input", .role = KILN_ROLE_IN, .scalar = KILN_FLOAT, .value = "random"},
            [OUTPUT] = {.name = "output", .role = KILN_ROLE_OUT, .scalar = KILN_FLOAT},
            [N] = {.name = "n", .role = KILN_ROLE_FIXED, .scalar = KILN_ULONG, .value = "n"},
        },
    .variants = variants,
    .reference = reference,
    .element_wise = true,
};
