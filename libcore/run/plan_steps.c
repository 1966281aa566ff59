#include "base/error.h"
#include "base/size.h"
#include "run/plan.h"

#include <string.h>

static bool is_array(const kiln_parameter *parameter)
{
    return parameter->kind == KILN_PARAMETER_GLOBAL || parameter->kind == KILN_PARAMETER_CONSTANT ||
           parameter->kind == KILN_PARAMETER_IMAGE;
}

static bool check_images(const kiln_step *step, kiln_error *error)
{
    const kiln_device *device = kiln_context_device(step->plan->context);
    for (size_t i = 0; i < step->kernel->signature->parameter_count; i++) {
        const kiln_parameter *parameter = &step->kernel->signature->parameters[i];
        if (parameter->kind != KILN_PARAMETER_IMAGE && parameter->kind != KILN_PARAMETER_SAMPLER)
            continue;
        if (!device->has_images)
            return kiln_fail(error, KILN_UNSUPPORTED,
                             "%s has no images. Use a buffer, or another device.", device->name);
        if (parameter->kind == KILN_PARAMETER_IMAGE &&
            strcmp(parameter->type_name, "image2d_t") != 0)
            return kiln_fail(error, KILN_UNSUPPORTED, "%s is an %s, and Kiln fills only image2d_t.",
                             parameter->name, parameter->type_name);
    }
    return true;
}

static bool choose_kernel(kiln_step *step, const char *name, kiln_error *error)
{
    kiln_plan *plan = step->plan;
    if (!(step->kernel = kiln_program_kernel(plan->program, name, error))) {
        kiln_error_blame(error, step->is_reference ? "against" : "kernel", NULL);
        return false;
    }
    if (!check_images(step, error) || !kiln_kernel_resolve_types(step->kernel, error))
        return false;
    const size_t count = step->kernel->signature->parameter_count;
    step->args = kiln_pool_alloc(&plan->pool, count, sizeof *step->args);
    step->bindings = kiln_pool_alloc(&plan->pool, count, sizeof *step->bindings);
    return (step->args && step->bindings) || kiln_fail_memory(error);
}

static const char *kernel_name(const kiln_step *step)
{
    const kiln_plan *plan = step->plan;
    if (step->is_reference)
        return kiln_plan_setting(plan, KILN_KEY_AGAINST, NULL);
    const char *name = kiln_step_setting(step, KILN_KEY_KERNEL, NULL);
    if (step->declared && (!name || step != plan->main))
        return step->declared->kernel;
    if (!name && step->own && plan->program->kernel_count > 1)
        return step->own->step_name;
    /* With a reference among two kernels, the other one is meant. */
    const char *against = kiln_plan_setting(plan, KILN_KEY_AGAINST, NULL);
    const kiln_kernel *kernels = plan->program->kernels;
    if (!name && against && plan->program->kernel_count == 2)
        return kernels[strcmp(kernels[0].signature->summary.name, against) == 0]
            .signature->summary.name;
    return name;
}

static bool choose_kernels(kiln_plan *plan, kiln_error *error)
{
    const kiln_experiment *experiment = plan->experiment;
    if (plan->sample && experiment->step_count > 0)
        return kiln_refuse(error,
                           "A sample brings its own steps, so the experiment can have none.");
    size_t count = kiln_size_max(experiment->step_count, 1);
    while (plan->variant && count < KILN_MAX_SAMPLE_STEPS && plan->variant->steps[count].kernel)
        count++;
    if (!(plan->steps = kiln_pool_alloc(&plan->pool, count + 1, sizeof *plan->steps)))
        return kiln_fail_memory(error);
    plan->step_count = count;
    if (kiln_plan_setting(plan, KILN_KEY_AGAINST, NULL))
        plan->reference = &plan->steps[count];

    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++) {
        kiln_step *step = &plan->steps[i];
        *step = (kiln_step){.plan = plan, .is_reference = i == count};
        step->own = i < experiment->step_count ? experiment->steps[i] : NULL;
        step->declared = plan->variant && i < count ? &plan->variant->steps[i] : NULL;
        if (!plan->main && !(step->declared && step->declared->helper))
            plan->main = step;
        if (!choose_kernel(step, kernel_name(step), error))
            return false;
    }
    if (plan->reference && count == 1 && plan->reference->kernel == plan->main->kernel) {
        (void)kiln_refuse(error, "A kernel cannot be its own reference.");
        kiln_blame(error, KILN_KEY_AGAINST, NULL);
        return false;
    }
    return true;
}

static size_t count_formulas(const char *text)
{
    size_t count = 1;
    for (; *(text += kiln_formula_length(text)) == ','; text++)
        count++;
    return kiln_size_min(count, 3);
}

static bool mentions_work_group(const kiln_experiment *experiment)
{
    for (size_t i = 0; experiment && i < experiment->setting_count; i++) {
        const kiln_setting *setting = &experiment->settings[i];
        const char *text = setting->value;
        if (setting->key >= KILN_KEY_ARG &&
            (kiln_formula_mentions(text, "lx") || kiln_formula_mentions(text, "ly") ||
             kiln_formula_mentions(text, "lz") || kiln_formula_mentions(text, "groups")))
            return true;
    }
    return false;
}

static void read_habits(kiln_step *step)
{
    const kiln_plan *plan = step->plan;
    const kiln_habits habits =
        kiln_outline_habits(plan->program->outline, step->kernel->signature->summary.name);
    const size_t *required = step->kernel->signature->summary.required_work_group;
    const char *global = step->is_reference ? kiln_plan_setting(plan, KILN_KEY_AGAINST_GLOBAL, NULL)
                                            : kiln_step_setting(step, KILN_KEY_GLOBAL, NULL);
    const char *local = step->is_reference ? NULL : kiln_step_setting(step, KILN_KEY_LOCAL, NULL);
    if (!global && step->declared)
        global = step->declared->global;
    step->dimensions = global ? count_formulas(global)
                              : kiln_size_max(habits.dimensions, required[2] > 1   ? 3
                                                                 : required[1] > 1 ? 2
                                                                                   : 1);
    if (!global && local && habits.dimensions == 0)
        step->dimensions = count_formulas(local);

    step->needs_local = habits.uses_groups || plan->hooks.under_checker ||
                        mentions_work_group(plan->experiment) || mentions_work_group(step->own);
    for (size_t i = 0; i < step->kernel->signature->parameter_count; i++)
        step->needs_local |= step->kernel->signature->parameters[i].kind == KILN_PARAMETER_LOCAL;
}

static kiln_use use_of(const kiln_step *step, const kiln_parameter *parameter)
{
    if (parameter->read_only || parameter->kind == KILN_PARAMETER_IMAGE)
        return parameter->write_only ? KILN_USE_WRITE_ONLY : KILN_USE_READ;
    return kiln_outline_use(step->plan->program->outline, step->kernel->signature->summary.name,
                            parameter->name);
}

static kiln_type type_of(const kiln_step *step, const kiln_parameter *parameter)
{
    if (parameter->kind != KILN_PARAMETER_IMAGE)
        return parameter->type;
    return (kiln_type){kiln_outline_pixel(step->plan->program->outline,
                                          step->kernel->signature->summary.name, parameter->name),
                       4, false};
}

/* Kernels may see one array as float and as float4, but not as float and as int. */
static bool check_view(const kiln_array *array, const kiln_step *step,
                       const kiln_parameter *parameter, kiln_error *error)
{
    const kiln_type type = type_of(step, parameter);
    const bool plain = !kiln_type_is_padded(type) && !kiln_type_is_padded(array->type);
    if ((array->kind == KILN_PARAMETER_IMAGE) == (parameter->kind == KILN_PARAMETER_IMAGE) &&
        (kiln_type_equal(type, array->type) || (plain && type.scalar == array->type.scalar)))
        return true;
    return kiln_refuse(error, "%s holds %s %s, but %s takes it as %s.", array->name,
                       kiln_type_name(array->type).text,
                       array->declared ? "for the sample's reference" : "elsewhere",
                       step->kernel->signature->summary.name, parameter->type_name);
}

/* A step's own setting names the parameter; the experiment's names the array. */
static bool take_setting(kiln_step *step, const kiln_binding *binding, kiln_key key,
                         kiln_given *given, kiln_error *error)
{
    const char *shared = kiln_plan_setting(step->plan, key, binding->array->name);
    const char *own = step->own ? kiln_experiment_text(step->own, key, binding->name) : NULL;
    if (own && (shared || given->text)) {
        (void)kiln_refuse(error, "The array %s is shared, and this is set for it twice.",
                          binding->array->name);
        kiln_blame(error, key, binding->name);
        return false;
    }
    if (own || !given->step)
        *given = (kiln_given){own ? own : shared, step};
    return true;
}

static bool bind_array(kiln_step *step, kiln_binding *binding, kiln_error *error)
{
    kiln_plan *plan = step->plan;
    const kiln_parameter *parameter = binding->parameter;
    const char *bound = kiln_step_setting(step, KILN_KEY_BIND, binding->name);
    const char *name = bound ? bound : binding->name;
    kiln_array *array = kiln_plan_array(plan, name);
    if (!array) {
        array = &plan->arrays[plan->array_count++];
        *array = (kiln_array){.name = name,
                              .kind = parameter->kind,
                              .type = type_of(step, parameter),
                              .declared = kiln_plan_declared(plan, name),
                              .use = use_of(step, parameter),
                              .read_only = true};
        if (array->declared)
            array->type = (kiln_type){array->declared->scalar,
                                      kiln_size_max(array->declared->components, 1), false};
    } else if (array->use == KILN_USE_WRITE_ONLY && step->is_reference) {
        array->use =
            use_of(step, parameter); /* it starts afresh, and may add where the other assigns */
    }
    if (parameter->kind == KILN_PARAMETER_CONSTANT)
        array->kind = KILN_PARAMETER_CONSTANT;
    array->read_only &=
        parameter->read_only || (array->declared && array->declared->role == KILN_ROLE_IN);
    if (array->declared)
        array->dimensions = array->declared->count ? count_formulas(array->declared->count) : 1;
    else
        array->dimensions = kiln_size_max(
            array->dimensions, parameter->kind == KILN_PARAMETER_IMAGE ? 2 : step->dimensions);
    binding->array = array;
    return check_view(array, step, parameter, error) &&
           take_setting(step, binding, KILN_KEY_ARG, &array->value, error) &&
           take_setting(step, binding, KILN_KEY_COUNT, &array->count_text, error);
}

static bool has_parameter(const kiln_kernel *kernel, const char *name)
{
    for (size_t i = 0; i < kernel->signature->parameter_count; i++)
        if (strcmp(kernel->signature->parameters[i].name, name) == 0)
            return true;
    return false;
}

/* A reference kernel's parameter is the tested one's of the same name, else of the same place. */
static const char *settings_name(const kiln_step *step, size_t index)
{
    const kiln_parameter *own = &step->kernel->signature->parameters[index];
    const kiln_kernel *tested = step->plan->steps[0].kernel;
    if (!step->is_reference || step->plan->step_count > 1 ||
        index >= tested->signature->parameter_count || has_parameter(tested, own->name))
        return own->name;
    const kiln_parameter *other = &tested->signature->parameters[index];
    const bool alike = is_array(own) ? is_array(other) : own->kind == other->kind;
    return alike && !has_parameter(step->kernel, other->name) ? other->name : own->name;
}

static bool bind_parameters(kiln_plan *plan, kiln_error *error)
{
    size_t most = 0;
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++)
        most += plan->steps[i].kernel->signature->parameter_count;
    if (!(plan->arrays = kiln_pool_alloc(&plan->pool, most, sizeof *plan->arrays)))
        return kiln_fail_memory(error);
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++) {
        kiln_step *step = &plan->steps[i];
        read_habits(step);
        for (size_t k = 0; k < step->kernel->signature->parameter_count; k++) {
            kiln_binding *binding = &step->bindings[k];
            *binding = (kiln_binding){.parameter = &step->kernel->signature->parameters[k],
                                      .name = settings_name(step, k)};
            if (is_array(binding->parameter) && !bind_array(step, binding, error))
                return false;
        }
    }
    return true;
}

bool kiln_plan_steps(kiln_plan *plan, kiln_error *error)
{
    return choose_kernels(plan, error) && bind_parameters(plan, error) &&
           kiln_plan_check_names(plan, error);
}
