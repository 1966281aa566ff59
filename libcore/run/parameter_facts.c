#include "run/parameter_facts.h"

static void publish(const kiln_binding *binding, kiln_result *result)
{
    kiln_pool *pool = kiln_result_pool(result);
    kiln_extras *extras = kiln_result_edit_extras(result);
    const kiln_parameter *parameter = binding->parameter;
    const kiln_image_form image = binding->array ? binding->array->image : (kiln_image_form){0};
    const kiln_parameter_facts facts = {
        .name = kiln_pool_string(pool, binding->name),
        .argument = kiln_pool_string(pool, kiln_binding_array_name(binding)),
        .declared = kiln_pool_string(pool, parameter->type_name),
        .is_read_only = parameter->read_only,
        .takes_type = parameter->kind != KILN_PARAMETER_IMAGE &&
                      (parameter->is_retyped || kiln_type_is_bytes(parameter->type)),
        .pixel =
            image.pixel.type ? kiln_pool_string(pool, kiln_pixel_name(image.pixel).text) : NULL,
        .size = {image.size[0], image.size[1], image.size[2]},
    };
    KILN_APPEND(pool, extras->parameters, extras->parameter_count, facts);
}

void kiln_publish_parameter_facts(const kiln_plan *plan, kiln_result *result)
{
    for (size_t i = 0; i < plan->step_count && plan->steps[i].bindings; i++) {
        const kiln_step *step = &plan->steps[i];
        for (size_t k = 0; k < step->kernel->parameter_count && step->bindings[k].parameter; k++) {
            const kiln_parameter_kind kind = step->bindings[k].parameter->kind;
            if (kind != KILN_PARAMETER_VALUE && kind != KILN_PARAMETER_SAMPLER)
                publish(&step->bindings[k], result);
        }
    }
}
