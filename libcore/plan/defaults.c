#include "plan/defaults.h"

#include "base/error.h"
#include "base/size.h"
#include "model/experiment.h"
#include "samples/catalog.h"

#include <string.h>

static kiln_default_argument lower_argument(const kiln_sample_argument *argument)
{
    const kiln_role role = argument->role;
    const bool is_scalar =
        role == KILN_ROLE_VALUE || role == KILN_ROLE_EXTENT || role == KILN_ROLE_FIXED;
    const bool is_hidden = role == KILN_ROLE_FIXED || role == KILN_ROLE_SCRATCH;
    return (kiln_default_argument){
        .name = argument->name,
        .type = {argument->scalar, .components = kiln_size_max(argument->components, 1)},
        .value = argument->value,
        .count = argument->count || is_scalar ? argument->count : "n",
        .is_settable = !is_hidden && role != KILN_ROLE_OUT,
        .is_hidden = is_hidden,
        .is_positive = role == KILN_ROLE_EXTENT,
        .is_scratch = role == KILN_ROLE_SCRATCH,
        .is_read = role == KILN_ROLE_IN || role == KILN_ROLE_IN_OUT,
        .is_written = role == KILN_ROLE_OUT || role == KILN_ROLE_IN_OUT,
    };
}

static kiln_defaults lower(const kiln_sample *sample, const kiln_variant *variant)
{
    kiln_defaults defaults = {
        .name = sample->name,
        .variant = variant->name,
        .summary = sample->summary,
        .size = sample->default_size,
        .steps = variant->steps,
        .bytes = sample->bytes,
        .flops = sample->flops,
        .terms = variant->terms ? variant->terms : "1",
        .host = {sample->reference, sample->element_wise, sample->rows, sample->notes,
                 sample->survey, sample->magnitude},
    };
    while (defaults.step_count < KILN_MAX_SAMPLE_STEPS &&
           variant->steps[defaults.step_count].kernel)
        defaults.step_count++;
    for (const kiln_sample_argument *argument = sample->arguments; argument->name; argument++)
        defaults.arguments[defaults.argument_count++] = lower_argument(argument);
    for (size_t i = 0; sample->swaps && i < 2; i++)
        defaults.swap[i] = sample->arguments[i].name;
    return defaults;
}

bool kiln_defaults_find(const kiln_experiment *experiment, const kiln_device *device,
                        kiln_defaults *defaults, kiln_error *error)
{
    *defaults = (kiln_defaults){0};
    const char *name = kiln_experiment_text(experiment, KILN_KEY_SAMPLE, NULL);
    const char *wanted = kiln_experiment_text(experiment, KILN_KEY_VARIANT, NULL);
    if (!name)
        return !wanted ||
               kiln_refuse(
                   error,
                   "Only samples have variants. To choose among a file's kernels, use “kernel”.");
    const kiln_sample *sample = kiln_sample_choose(name, error);
    if (!sample)
        return false;
    defaults->name = sample->name;
    const kiln_variant *variant = kiln_variant_choose(sample, wanted, device, error);
    if (variant)
        *defaults = lower(sample, variant);
    return variant != NULL;
}

const kiln_default_argument *kiln_defaults_argument(const kiln_defaults *defaults, const char *name)
{
    for (size_t i = 0; i < defaults->argument_count; i++)
        if (strcmp(defaults->arguments[i].name, name) == 0)
            return &defaults->arguments[i];
    return NULL;
}
