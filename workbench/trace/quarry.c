#include "workbench/trace/quarry.h"

#include "base/error.h"
#include "base/size.h"
#include "plan/moment.h"

static bool refuse_array(const kiln_plan *plan, const char *name, kiln_error *error)
{
    kiln_error_set(error, KILN_REFUSED, "There is no array “%s” to trace.",
                   kiln_format_excerpt(name).text);
    const char *joint = " The kernel can write ";
    for (size_t i = 0; i < plan->array_count; i++) {
        if (!plan->arrays[i].read_only) {
            kiln_error_append(error, "%s%s", joint, plan->arrays[i].name);
            joint = ", ";
        }
    }
    kiln_error_append(error, "%s", *joint == ',' ? "." : "");
    return false;
}

static bool find_element(const kiln_plan *plan, const kiln_trace_request *request, kiln_pool *pool,
                         kiln_quarry *quarry, kiln_error *error)
{
    const kiln_array *named = kiln_plan_array(plan, request->array);
    if (!named)
        return refuse_array(plan, request->array, error);
    const kiln_array *whole = kiln_array_whole(named);
    if (request->index >= whole->count)
        return kiln_refuse(error, "%s has %s element%s, so the last is %s[%zu].", whole->name,
                           kiln_format_count(whole->count).text, kiln_plural(whole->count),
                           whole->name, whole->count - 1);
    *quarry = (kiln_quarry){whole, request->index, 0, SIZE_MAX,
                            .name = kiln_pool_print(pool, "%s[%zu]%s", whole->name, request->index,
                                                    named->name + strlen(whole->name))};
    if (named != whole) {
        const kiln_leaf *leaf = kiln_array_leaf(named);
        quarry->from = leaf->offsets[0];
        quarry->to = leaf->offsets[leaf->type.components - 1] + kiln_scalar_size(leaf->type.scalar);
    }
    for (size_t i = 0; i < plan->step_count; i++)
        if (kiln_quarry_may_be_written(quarry, &plan->steps[i], 0))
            return true;
    return kiln_refuse(error, "The kernel only reads %s. Name an element of an output.",
                       whole->name);
}

static const kiln_step *find_step(const kiln_plan *plan, const kiln_work_item *who)
{
    for (size_t i = 0; who->kernel && i < plan->step_count; i++) {
        const kiln_step *step = &plan->steps[(who->step + i) % plan->step_count];
        if (g_str_equal(step->kernel->summary.name, who->kernel))
            return step;
    }
    return who->kernel ? NULL : plan->main;
}

static bool place_item(const kiln_range *range, const size_t item[3], size_t place[3],
                       kiln_error *error)
{
    for (size_t d = 0; d < 3; d++) {
        const size_t first = range->offset[d], count = MAX(range->global[d], 1);
        place[d] = item[d] - first;
        if (item[d] && !range->global[d])
            return kiln_refuse(error, "The range has only %zu dimension%s.", d, kiln_plural(d));
        if (place[d] >= count)
            return kiln_refuse(error,
                               "There is no such work-item: in dimension %zu, the ids run "
                               "from %zu to %zu.",
                               d, first, first + count - 1);
    }
    return true;
}

static bool find_item(const kiln_plan *plan, const kiln_work_item *who, kiln_quarry *quarry,
                      kiln_error *error)
{
    *quarry = (kiln_quarry){.step = find_step(plan, who), .launch = who->launch};
    if (!quarry->step)
        return kiln_refuse(error, "This experiment launches no kernel “%s”.",
                           kiln_format_excerpt(who->kernel).text);
    kiln_moment then;
    const bool ok = kiln_moment_make(&then, plan, who->launch, error) &&
                    place_item(&then.plan.steps[quarry->step - plan->steps].range, who->item,
                               quarry->place, error);
    kiln_moment_clear(&then);
    return ok;
}

bool kiln_quarry_find(const kiln_plan *plan, const kiln_trace_request *request, kiln_pool *pool,
                      kiln_quarry *quarry, kiln_error *error)
{
    return request->array ? find_element(plan, request, pool, quarry, error)
                          : find_item(plan, &request->who, quarry, error);
}

/* Either of a swapped pair will do in a launch that may be the last: with "until", or in the first,
 * which may be all that there is time for. */
bool kiln_quarry_is_in(const kiln_quarry *quarry, const kiln_array *array, const kiln_plan *plan,
                       size_t launch)
{
    const kiln_array *partner = array ? kiln_plan_partner(plan, array) : NULL;
    if (!partner)
        return array && array == quarry->array;
    if (launch > 0 && !plan->until)
        return quarry->array == (launch % 2 ? partner : array);
    return quarry->array == array || quarry->array == partner;
}

bool kiln_quarry_may_be_written(const kiln_quarry *quarry, const kiln_step *step, size_t launch)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++)
        if (!step->bindings[i].parameter->read_only &&
            kiln_quarry_is_in(quarry, step->bindings[i].array, step->plan, launch))
            return true;
    return false;
}

bool kiln_quarry_guess(const kiln_quarry *quarry, const kiln_simulation *simulation,
                       size_t place[3])
{
    const size_t *global = simulation->kernel.global, *extent = simulation->step->plan->extent;
    const size_t items = kiln_shape_volume(global), count = quarry->array->count;
    const size_t width = quarry->array->columns ? quarry->array->columns : MAX(extent[0], 1);
    const size_t sides[] = {global[1] * global[2] > 1 ? width : SIZE_MAX,
                            global[2] > 1 ? MAX(extent[1], 1) : SIZE_MAX, SIZE_MAX};
    kiln_number_place(quarry->index, sides, place);
    size_t unrounded = 1; /* the fewest work-items that could have been rounded up to these */
    for (size_t d = 0; d < 3; d++) {
        if (place[d] >= global[d])
            return false;
        unrounded *= global[d] - MIN(simulation->kernel.local[d] - 1, global[d] - 1);
    }
    return count < 2 * items && 2 * count > unrounded;
}
