#include "model/sample.h"

#include <stdint.h>
#include <string.h>

enum {
    DATA,
    BINS
};

static const unsigned char source[] = {
#include "histogram.cl.inc"
    0};

static void reference(const kiln_host_job *job)
{
    const uint8_t *data = job->in[DATA];
    uint32_t *bins = job->out[BINS];
    memset(bins, 0, 256 * sizeof *bins);
    for (size_t i = 0; i < job->n; i++)
        bins[data[i]]++;
}

static const kiln_variant variants[] = {
    {"naive",
     KILN_FOR_ANY_DEVICE,
     {{"clear", "256", {64}, true}, {"histogram", "n", {256}, false}},
     NULL},
    {"local",
     KILN_FOR_ANY_DEVICE,
     {{"clear", "256", {64}, true},
      {"histogram_local", "min(ceil(n/lx/16),4096)*lx", {256}, false}},
     NULL},
    {"tuned",
     KILN_FOR_CPU,
     {{"clear", "256", {64}, true}, {"histogram_cpu", "ceil(n/SHARE)", {1}, false}},
     NULL},
    {"tuned",
     KILN_FOR_ANY_DEVICE,
     {{"clear", "256", {64}, true}, {"histogram_gpu", "ceil(n/SHARE)*lx", {256}, false}},
     NULL},
    {0},
};

const kiln_sample kiln_sample_histogram = {
    .name = "histogram",
    .summary = "Counts how often each byte value occurs",
    .source = (const char *)source,
    .default_size = 4000000,
    .bytes = "n",
    .arguments =
        {
            [DATA] = {.name = "data",
                      .role = KILN_ROLE_IN,
                      .scalar = KILN_UCHAR,
                      .value = "random(0,255)"},
            [BINS] = {.name = "bins", .role = KILN_ROLE_OUT, .scalar = KILN_UINT, .count = "256"},
            {.name = "n", .role = KILN_ROLE_FIXED, .scalar = KILN_ULONG, .value = "n"},
            {.name = "ours", .role = KILN_ROLE_SCRATCH, .scalar = KILN_UINT, .count = "256"},
            {.name = "copies", .role = KILN_ROLE_SCRATCH, .scalar = KILN_UINT, .count = "256*32"},
        },
    .variants = variants,
    .reference = reference,
};
