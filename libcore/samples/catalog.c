#include "samples/catalog.h"

#include "base/bounds.h"
#include "base/error.h"

#include <string.h>
#include <strings.h>

extern const kiln_sample kiln_sample_hello;
extern const kiln_sample kiln_sample_mult;
extern const kiln_sample kiln_sample_saxpy;
extern const kiln_sample kiln_sample_vadd;
extern const kiln_sample kiln_sample_square;
extern const kiln_sample kiln_sample_sum;
extern const kiln_sample kiln_sample_dot;
extern const kiln_sample kiln_sample_scan;
extern const kiln_sample kiln_sample_histogram;
extern const kiln_sample kiln_sample_transpose;
extern const kiln_sample kiln_sample_matmul;
extern const kiln_sample kiln_sample_blur;
extern const kiln_sample kiln_sample_mandelbrot;
extern const kiln_sample kiln_sample_life;
extern const kiln_sample kiln_sample_nbody;

/* The most that any GPU form needs. */
enum {
    GPU_WORK_GROUP = 256,
    GPU_LOCAL_MEMORY = 32768,
};

static const kiln_sample *const samples[] = {
    &kiln_sample_hello,      &kiln_sample_mult,      &kiln_sample_saxpy,  &kiln_sample_vadd,
    &kiln_sample_square,     &kiln_sample_sum,       &kiln_sample_dot,    &kiln_sample_scan,
    &kiln_sample_histogram,  &kiln_sample_transpose, &kiln_sample_matmul, &kiln_sample_blur,
    &kiln_sample_mandelbrot, &kiln_sample_life,      &kiln_sample_nbody,
};

const kiln_sample *kiln_sample_at(size_t index)
{
    return index < KILN_LENGTH(samples) ? samples[index] : NULL;
}

const kiln_sample *kiln_sample_find(const char *name)
{
    for (size_t i = 0; i < KILN_LENGTH(samples); i++)
        if (strcasecmp(samples[i]->name, name) == 0)
            return samples[i];
    return NULL;
}

const char *kiln_sample_name(const kiln_sample *sample)
{
    return sample->name;
}

const char *kiln_sample_summary(const kiln_sample *sample)
{
    return sample->summary;
}

const char *kiln_sample_source(const kiln_sample *sample)
{
    return sample->source;
}

const char *kiln_sample_variant(const kiln_sample *sample, size_t index)
{
    for (const kiln_variant *variant = sample->variants; variant->name; variant++)
        if (variant->audience == KILN_FOR_ANY_DEVICE && index-- == 0)
            return variant->name;
    return NULL;
}

const kiln_sample *kiln_sample_choose(const char *name, kiln_error *error)
{
    const kiln_sample *sample = kiln_sample_find(name);
    if (sample)
        return sample;
    kiln_error_set(error, KILN_REFUSED, "There is no sample “%s”. The samples are",
                   kiln_format_excerpt(name).text);
    for (size_t i = 0; i < KILN_LENGTH(samples); i++)
        kiln_error_append(error, " %s%s", samples[i]->name,
                          i + 1 < KILN_LENGTH(samples) ? "," : ".");
    kiln_error_blame(error, "sample", NULL);
    return NULL;
}

static bool answers_to(const kiln_variant *variant, const char *name, const kiln_device *device)
{
    const size_t length = strlen(variant->name);
    if (strncasecmp(variant->name, name, length) != 0)
        return false;
    if (variant->audience != KILN_FOR_CPU)
        return !name[length];
    if (name[length])
        return strcasecmp(name + length, KILN_CPU_FORM_SUFFIX) == 0;
    return (device->type == KILN_DEVICE_CPU && !device->emulated) ||
           device->largest_work_group < GPU_WORK_GROUP || device->local_memory < GPU_LOCAL_MEMORY;
}

const kiln_variant *kiln_variant_choose(const kiln_sample *sample, const char *name,
                                        const kiln_device *device, kiln_error *error)
{
    name = name ? name : "tuned";
    for (const kiln_variant *variant = sample->variants; variant->name; variant++)
        if (answers_to(variant, name, device))
            return variant;
    kiln_error_set(error, KILN_REFUSED, "%s has no variant “%s”. It has", sample->name,
                   kiln_format_excerpt(name).text);
    for (size_t i = 0; kiln_sample_variant(sample, i); i++)
        kiln_error_append(error, " %s%s", kiln_sample_variant(sample, i),
                          kiln_sample_variant(sample, i + 1) ? "," : ".");
    kiln_error_blame(error, "variant", NULL);
    return NULL;
}
