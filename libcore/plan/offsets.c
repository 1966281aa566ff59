#include "plan/offsets.h"

#include "base/error.h"
#include "base/size.h"

typedef bool binding_fn(kiln_draft *draft, const kiln_step *step, kiln_binding *binding,
                        kiln_error *error);

static bool for_each_offset(kiln_draft *draft, binding_fn *visit, kiln_error *error)
{
    for (size_t i = 0; i < kiln_plan_all_steps(draft->plan); i++) {
        const kiln_draft_step *self = &draft->steps[i];
        for (size_t k = 0; k < self->step->kernel->parameter_count; k++) {
            kiln_binding *binding = &self->bindings[k];
            if (binding->offset_text && !visit(draft, self->step, binding, error)) {
                kiln_blame(error, KILN_KEY_BIND, binding->name);
                return false;
            }
        }
    }
    return true;
}

static bool read_offset(kiln_draft *draft, const kiln_step *step, kiln_binding *binding,
                        kiln_error *error)
{
    if (!binding->array || binding->array->kind == KILN_PARAMETER_IMAGE)
        return kiln_refuse(error, "Only a buffer can be passed from an offset.");
    if (draft->plan->defaults.host.compute)
        return kiln_refuse(error, "A sample's reference cannot follow an offset.");
    const size_t varying_uses = draft->varying_uses;
    size_t sizes[3];
    if (!kiln_scope_sizes(kiln_draft_scope(draft, step), binding->offset_text, 0, 1, sizes, error))
        return false;
    binding->offset = sizes[0];
    return draft->varying_uses == varying_uses ||
           kiln_refuse(error, "An array's offset cannot follow “launch”.");
}

bool kiln_draft_offsets(kiln_draft *draft, kiln_error *error)
{
    return for_each_offset(draft, read_offset, error);
}

static bool is_misaligned(const kiln_plan *plan, const kiln_binding *binding)
{
    return binding->offset && kiln_binding_offset_bytes(binding) % plan->view_alignment != 0;
}

/* OpenCL leaves it to each driver what becomes of a called kernel's own local arrays. NVIDIA's
 * reports one byte for a kernel that has none. */
static bool check_alignment(kiln_draft *draft, const kiln_step *step, const kiln_binding *binding,
                            kiln_error *error)
{
    kiln_plan *plan = draft->plan;
    const char *kernel = step->kernel->summary.name;
    const char *rule = kiln_pool_print(
        &plan->pool,
        "This device starts a sub-buffer only at a multiple of %zu bytes, and %s is at %zu.",
        plan->view_alignment, binding->name, kiln_binding_offset_bytes(binding));
    if (step->kernel->summary.local_memory > 1)
        return kiln_refuse(error,
                           "%s Nor can another kernel add the offset and call %s, which declares "
                           "local arrays.",
                           rule, kernel);
    if (!step->is_reference)
        kiln_draft_note(draft, kiln_pool_print(&plan->pool,
                                               "%s So another kernel adds the offset and calls %s.",
                                               rule, kernel));
    return true;
}

static bool check_offset(kiln_draft *draft, const kiln_step *step, kiln_binding *binding,
                         kiln_error *error)
{
    const kiln_array *array = binding->array;
    const kiln_type seen = binding->parameter->type;
    if (binding->offset >= array->count)
        return kiln_refuse(error, "%s has %s element%s, so there is none from %s on.", array->name,
                           kiln_format_count(array->count).text, kiln_plural(array->count),
                           kiln_format_count(binding->offset).text);
    if (kiln_binding_offset_bytes(binding) % kiln_type_size(seen) != 0)
        return kiln_refuse(
            error, "A pointer to %s needs an alignment of %zu bytes, and this is at %zu.",
            kiln_type_name(seen).text, kiln_type_size(seen), kiln_binding_offset_bytes(binding));
    return !is_misaligned(draft->plan, binding) || check_alignment(draft, step, binding, error);
}

bool kiln_draft_check_offsets(kiln_draft *draft, kiln_error *error)
{
    return for_each_offset(draft, check_offset, error);
}

size_t kiln_draft_constant_offset(const kiln_draft *draft, const kiln_array *array)
{
    const kiln_plan *plan = draft->plan;
    size_t farthest = 0;
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        for (size_t i = 0; i < step->kernel->parameter_count; i++) {
            const char *text = step->bindings[i].offset_text;
            size_t sizes[3];
            if (step->bindings[i].array == array && text &&
                kiln_scope_sizes(kiln_draft_scope(draft, step), text, 0, 1, sizes, NULL))
                farthest = kiln_size_max(farthest, sizes[0]);
        }
    }
    return farthest;
}

static size_t fold_offsets(const kiln_plan *plan, const kiln_array *array,
                           size_t (*choose)(size_t, size_t), size_t chosen)
{
    for (const kiln_step *step = plan->steps; step < plan->steps + kiln_plan_all_steps(plan);
         step++)
        for (size_t i = 0; i < step->kernel->parameter_count; i++)
            if (step->bindings[i].array == array)
                chosen = choose(chosen, step->bindings[i].offset);
    return chosen;
}

size_t kiln_nearest_offset(const kiln_plan *plan, const kiln_array *array)
{
    return fold_offsets(plan, array, kiln_size_min, SIZE_MAX);
}

size_t kiln_farthest_offset(const kiln_plan *plan, const kiln_array *array)
{
    return fold_offsets(plan, array, kiln_size_max, 0);
}

size_t kiln_binding_offset_bytes(const kiln_binding *binding)
{
    return binding->offset ? binding->offset * kiln_type_size(binding->array->type) : 0;
}

const kiln_binding *kiln_step_misaligned(const kiln_step *step)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++)
        if (is_misaligned(step->plan, &step->bindings[i]))
            return &step->bindings[i];
    return NULL;
}
