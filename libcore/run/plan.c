#include "run/plan.h"

#include "base/error.h"
#include "run/host_reference.h"
#include "run/storage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void plan_free(kiln_plan *plan)
{
    kiln_storage_free(plan);
    kiln_host_reference_free(plan);
    for (size_t i = 0; i < plan->array_count; i++) {
        kiln_contents_clear(&plan->arrays[i].before);
        kiln_contents_clear(&plan->arrays[i].expected);
    }
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++)
        for (size_t k = 0;
             plan->steps[i].bindings && k < plan->steps[i].kernel->signature->parameter_count; k++)
            kiln_sampler_free(plan->steps[i].bindings[k].sampler);
    kiln_program_free(plan->program);
    kiln_experiment_free(plan->experiment);
    kiln_pool_clear(&plan->pool);
    free(plan);
}

kiln_plan *kiln_plan_new(kiln_result *result, kiln_context *context,
                         const kiln_experiment *experiment, const kiln_run_hooks *hooks)
{
    kiln_plan *plan = malloc(sizeof *plan);
    if (!plan)
        return NULL;
    *plan = (kiln_plan){.result = result,
                        .context = context,
                        .hooks = *hooks,
                        .experiment = kiln_experiment_copy(experiment),
                        .bytes = NAN,
                        .flops = NAN};
    if (!plan->hooks.files)
        plan->hooks.files = &kiln_disk_files;
    kiln_result_keep_plan(result, plan, plan_free);
    return plan->experiment ? plan : NULL;
}

const char *kiln_plan_setting(const kiln_plan *plan, kiln_key key, const char *name)
{
    return kiln_experiment_text(plan->experiment, key, name);
}

const char *kiln_step_setting(const kiln_step *step, kiln_key key, const char *name)
{
    if (step->declared && step->declared->helper && !name)
        return NULL;
    const char *own = step->own ? kiln_experiment_text(step->own, key, name) : NULL;
    return own ? own : kiln_plan_setting(step->plan, key, name);
}

size_t kiln_plan_all_steps(const kiln_plan *plan)
{
    return plan->step_count + (plan->reference != NULL);
}

kiln_array *kiln_plan_array(const kiln_plan *plan, const char *name)
{
    for (size_t i = 0; i < plan->array_count; i++)
        if (strcmp(plan->arrays[i].name, name) == 0)
            return &plan->arrays[i];
    return NULL;
}

const kiln_sample_argument *kiln_plan_declared(const kiln_plan *plan, const char *name)
{
    for (size_t i = 0; plan->sample && plan->sample->arguments[i].name; i++)
        if (strcmp(plan->sample->arguments[i].name, name) == 0)
            return &plan->sample->arguments[i];
    return NULL;
}

uint64_t kiln_plan_seed(const kiln_plan *plan, const char *name)
{
    const size_t seed = kiln_experiment_size(plan->experiment, KILN_KEY_SEED, 1);
    return kiln_hash_text(kiln_hash_text(0, kiln_format_count(seed).text), name);
}

void kiln_plan_guess(kiln_plan *plan, kiln_key key, const char *name, const char *value,
                     const char *reason)
{
    kiln_result *result = plan->result;
    kiln_pool *pool = kiln_result_pool(result);
    const kiln_guess guess = {kiln_pool_print(pool, "%s%s%s", kiln_key_describe(key)->word,
                                              name ? "." : "", name ? name : ""),
                              kiln_pool_string(pool, value), kiln_pool_string(pool, reason)};
    const kiln_guess *earlier = kiln_result_guess(result, guess.setting);
    if (!earlier || strcmp(earlier->value, value) != 0) /* steps often guess alike */
        KILN_APPEND(pool, result->guesses, result->guess_count, guess);
}

void kiln_blame(kiln_error *error, kiln_key key, const char *name)
{
    if (!error || error->setting[0])
        return;
    kiln_error_blame(error, kiln_key_describe(key)->word, name);
    kiln_error_prefix(error, "%s: ", error->setting);
}

bool kiln_plan_enter(kiln_plan *plan, kiln_phase phase, double until, kiln_error *error)
{
    plan->phase = phase;
    plan->progress_from = plan->progress_to;
    plan->progress_to = until;
    return kiln_plan_advance(plan, 0, error);
}

bool kiln_plan_advance(kiln_plan *plan, double part, kiln_error *error)
{
    const kiln_run_options *options = &plan->hooks.options;
    const double fraction = plan->progress_from + part * (plan->progress_to - plan->progress_from);
    return !options->progress || options->progress(plan->phase, fraction, options->user_data) ||
           kiln_fail(error, KILN_CANCELLED, "The run was stopped.");
}

static bool read_work(kiln_plan *plan, kiln_key key, const char *fallback, double *work,
                      kiln_error *error)
{
    const char *text = kiln_plan_setting(plan, key, NULL);
    if ((!text && !fallback) || (kiln_plan_number(plan, text ? text : fallback, work, error) &&
                                 ((*work >= 0 && isfinite(*work)) ||
                                  kiln_refuse(error, "It must not be negative or infinite."))))
        return true;
    kiln_blame(error, key, NULL);
    return false;
}

static bool resolve_step(kiln_step *step, kiln_error *error)
{
    if (kiln_step_range(step, error) && kiln_step_values(step, error))
        return true;
    if (step->own)
        kiln_error_append(error, " This is in the step “%s”.", step->own->step_name);
    return false;
}

static bool resolve(kiln_plan *plan, kiln_error *error)
{
    plan->launches = kiln_experiment_size(plan->experiment, KILN_KEY_LAUNCHES, 1);
    if (!kiln_plan_steps(plan, error) || !kiln_plan_size(plan, error))
        return false;
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++)
        if (!resolve_step(&plan->steps[i], error))
            return false;
    const kiln_sample *sample = plan->sample;
    return kiln_plan_arrays(plan, error) && kiln_plan_check_capacity(plan, error) &&
           read_work(plan, KILN_KEY_BYTES, sample ? sample->bytes : NULL, &plan->bytes, error) &&
           read_work(plan, KILN_KEY_FLOPS, sample ? sample->flops : NULL, &plan->flops, error);
}

static void publish_argument(kiln_plan *plan, const kiln_binding *binding)
{
    kiln_result *result = plan->result;
    kiln_pool *pool = kiln_result_pool(result);
    const kiln_array *array = binding->array;
    const char *name = array ? array->name : binding->name;
    const kiln_sample_argument *declared = kiln_plan_declared(plan, name);
    if (kiln_result_argument(result, name) ||
        (declared && (declared->role == KILN_ROLE_FIXED || declared->role == KILN_ROLE_SCRATCH)))
        return;
    const kiln_type type = array ? array->type : binding->parameter->type;
    const kiln_argument argument = {
        .name = kiln_pool_string(pool, name),
        .kind = binding->parameter->kind,
        .type = kiln_pool_string(pool, type.components ? kiln_type_name(type).text
                                                       : binding->parameter->type_name),
        .value = kiln_pool_string(pool, array ? array->value.text : binding->value),
        .count = array ? array->count : binding->local_count,
        .components = type.components,
    };
    KILN_APPEND(pool, result->arguments, result->argument_count, argument);
}

static void publish(kiln_plan *plan)
{
    kiln_result *result = plan->result;
    result->n = plan->n;
    result->launches = plan->launches;
    if (plan->main)
        result->range = plan->main->range;
    for (size_t i = 0; i < kiln_plan_all_steps(plan) && plan->steps[i].bindings; i++) {
        const kiln_step *step = &plan->steps[i];
        for (size_t k = 0;
             k < step->kernel->signature->parameter_count && step->bindings[k].parameter; k++)
            publish_argument(plan, &step->bindings[k]);
        if (!plan->sample && !step->is_reference)
            result->kernel =
                kiln_pool_print(kiln_result_pool(result), "%s%s%s", i ? result->kernel : "",
                                i ? "+" : "", step->kernel->signature->summary.name);
    }
}

bool kiln_plan_resolve(kiln_plan *plan, kiln_error *error)
{
    const bool ok = resolve(plan, error);
    publish(plan);
    return ok && (!plan->pool.exhausted || kiln_fail_memory(error));
}
