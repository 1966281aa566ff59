#include "model/sample.h"

enum {
    A,
    B,
    C,
    N
};

static const unsigned char source[] = {
#include "vadd.cl.inc"
    0};

static void reference(const kiln_host_job *job)
{
    const float *a = job->in[A];
    const float *b = job->in[B];
    float *c = job->out[C];
    const size_t n = job->n;
    for (size_t i = 0; i < n; i++)
        c[i] = a[i] + b[i];
}

static const kiln_variant variants[] = {
    {"naive", KILN_FOR_ANY_DEVICE, {{"vadd", "n", {256}, false}}, NULL},
    {"tuned", KILN_FOR_CPU, {{"vadd_cpu", "ceil(n/16384)", {1}, false}}, NULL},
    {"tuned", KILN_FOR_ANY_DEVICE, {{"vadd_gpu", "ceil(n/4)", {128}, false}}, NULL},
    {0},
};

const kiln_sample kiln_sample_vadd = {
    .name = "vadd",
    .summary = "Adds two vectors: c = a + b",
    .source = (const char *)source,
    .default_size = 1000000,
    .bytes = "12*n",
    .flops = "n",
    .arguments =
        {
            [A] = {.name = "a", .role = KILN_ROLE_IN, .scalar = KILN_FLOAT, .value = "random"},
            [B] = {.name = "b", .role = KILN_ROLE_IN, .scalar = KILN_FLOAT, .value = "random"},
            [C] = {.name = "c", .role = KILN_ROLE_OUT, .scalar = KILN_FLOAT},
            [N] = {.name = "n", .role = KILN_ROLE_FIXED, .scalar = KILN_ULONG, .value = "n"},
        },
    .variants = variants,
    .reference = reference,
    .element_wise = true,
};
