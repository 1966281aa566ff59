#include "model/sample.h"

enum {
    IN,
    OUT,
    WIDTH,
    HEIGHT
};

static const unsigned char source[] = {
#include "transpose.cl.inc"
    0};

static void reference(const kiln_host_job *job)
{
    const float *in = job->in[IN];
    float *out = job->out[OUT];
    const size_t width = (size_t)job->values[WIDTH];
    const size_t height = (size_t)job->values[HEIGHT];
    for (size_t top = 0; top < height; top += 64) /* in bands, which stay in the cache */
        for (size_t x = job->first_row; x < job->end_row; x++)
            for (size_t y = top; y < top + 64 && y < height; y++)
                out[x * height + y] = in[y * width + x];
}

static const kiln_variant variants[] = {
    {"naive", KILN_FOR_ANY_DEVICE, {{"transpose", "width,height", {32, 8}, false}}, NULL},
    {"tiled",
     KILN_FOR_ANY_DEVICE,
     {{"transpose_tiled", "ceil(width/TILE)*lx,ceil(height/TILE)*ly", {32, 8}, false}},
     NULL},
    {"padded",
     KILN_FOR_ANY_DEVICE,
     {{"transpose_padded", "ceil(width/TILE)*lx,ceil(height/TILE)*ly", {32, 8}, false}},
     NULL},
    {"tuned",
     KILN_FOR_CPU,
     {{"transpose_cpu", "ceil(width/1024),ceil(height/16)", {1, 1}, false}},
     NULL},
    {"tuned", KILN_FOR_ANY_DEVICE, {{"transpose_gpu", "height,ceil(width/16)", {0}, false}}, NULL},
    {0},
};

const kiln_sample kiln_sample_transpose = {
    .name = "transpose",
    .summary = "Turns a matrix’s rows into columns",
    .source = (const char *)source,
    .default_size = 1024,
    .largest_simulated = 71,
    .bytes = "8*width*height",
    .arguments =
        {
            [IN] = {.name = "in",
                    .role = KILN_ROLE_IN,
                    .scalar = KILN_FLOAT,
                    .value = "random",
                    .count = "width,height"},
            [OUT] = {.name = "out",
                     .role = KILN_ROLE_OUT,
                     .scalar = KILN_FLOAT,
                     .count = "height,width"},
            [WIDTH] =
                {.name = "width", .role = KILN_ROLE_EXTENT, .scalar = KILN_UINT, .value = "nx"},
            [HEIGHT] =
                {.name = "height", .role = KILN_ROLE_EXTENT, .scalar = KILN_UINT, .value = "ny"},
            {.name = "tile", .role = KILN_ROLE_SCRATCH, .scalar = KILN_FLOAT, .count = "64*65"},
        },
    .variants = variants,
    .reference = reference,
    .rows = "width",
};
