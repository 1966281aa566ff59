#include "execute/until.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "device/buffer.h"
#include "execute/storage.h"
#include "plan/condition.h"
#include "plan/field_contents.h"
#include "plan/fields.h"
#include "plan/moment.h"

/* `seen` starts from what `stored` now holds. */
static bool read_back(const kiln_stored_array *stored, kiln_pool *pool, kiln_array *seen,
                      kiln_error *error)
{
    const kiln_type type = stored->array->type;
    const size_t count = kiln_size_min(seen->watched, seen->count);
    void *values = kiln_pool_alloc(pool, count, kiln_type_dense_size(type));
    seen->slack = 0;
    seen->before = (kiln_contents){KILN_CONTENTS_DATA, type.scalar,
                                   .data = {values, .count = count * type.components}};
    kiln_array_share_shape(seen);
    kiln_array_split(seen);
    if (!values)
        return kiln_fail_memory(error);
    return (!stored->image || kiln_image_copy_to(stored->image, stored->buffer, error)) &&
           kiln_storage_read(stored, 0, count * type.components, values, error);
}

bool kiln_until_holds(kiln_execution *execution, size_t launch, bool *holds, kiln_error *error)
{
    const kiln_plan *plan = execution->plan;
    kiln_moment now;
    bool ok = kiln_moment_make(&now, plan, launch, error);
    for (size_t i = 0; ok && i < plan->array_count; i++)
        ok = !plan->arrays[i].watched ||
             read_back(kiln_execution_array_at(execution, &plan->arrays[i], launch), &now.plan.pool,
                       &now.draft.arrays[i], error);
    now.draft.knows_launch = true;
    if (ok && !(ok = kiln_draft_condition(&now.draft, plan->until, holds, error)))
        kiln_blame(error, KILN_KEY_UNTIL, NULL);
    kiln_moment_clear(&now);
    return ok;
}

bool kiln_until_concerns(const kiln_step *steps, size_t count)
{
    const kiln_plan *plan = steps->plan;
    bool names_any = false;
    for (const kiln_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++) {
        if (!array->watched || array->read_only)
            continue;
        names_any = true;
        for (size_t i = 0; i < count; i++)
            if (kiln_step_binds(&steps[i], array))
                return true;
    }
    return !names_any;
}

static bool exchange(kiln_buffer *const pair[2], size_t offset, size_t size, char *scratch,
                     kiln_error *error)
{
    return kiln_buffer_read(pair[0], offset, size, scratch, KILN_BLOCKING, error) &&
           kiln_buffer_read(pair[1], offset, size, scratch + size, KILN_BLOCKING, error) &&
           kiln_buffer_write(pair[0], offset, size, scratch + size, KILN_BLOCKING, error) &&
           kiln_buffer_write(pair[1], offset, size, scratch, KILN_BLOCKING, error);
}

bool kiln_until_settle_swap(kiln_execution *execution, kiln_error *error)
{
    const kiln_plan *plan = execution->plan;
    if (!plan->swap[0] || execution->launches % 2 == 1)
        return true;
    kiln_buffer *const pair[] = {kiln_execution_array(execution, plan->swap[0])->guarded,
                                 kiln_execution_array(execution, plan->swap[1])->guarded};
    const size_t bytes = plan->swap[0]->count * kiln_type_size(plan->swap[0]->type);
    const size_t chunk = kiln_size_min(bytes, 16 * KILN_MIB);
    char *scratch = kiln_pages_new(2 * chunk, error);
    bool ok = scratch != NULL;
    for (size_t done = 0; ok && done < bytes; done += chunk)
        ok = exchange(pair, plan->swap[0]->guard + done, kiln_size_min(chunk, bytes - done),
                      scratch, error);
    kiln_pages_free(scratch);
    return ok;
}
