#include "execute/slack.h"

#include "base/host.h"
#include "base/size.h"
#include "device/buffer.h"
#include "execute/fill.h"
#include "execute/guard.h"

/* So that a stencil's neighbours cost no second run. */
static const size_t margin_bytes = 16384;

/* What is filled ends on a boundary of both elements and pages. A guard zone is whole pages. */
static size_t boundary_from(const kiln_array *array, size_t element)
{
    const size_t unit =
        KILN_GUARD_BYTES / kiln_size_common_divisor(KILN_GUARD_BYTES, kiln_type_size(array->type));
    return kiln_size_min(kiln_size_round_up(element, unit), array->count + array->slack);
}

static size_t offset_of(const kiln_stored_array *stored, size_t element)
{
    return stored->array->guard + element * kiln_type_size(stored->array->type);
}

static char *address_of(const kiln_stored_array *stored, size_t element)
{
    return (char *)stored->guarded->pages + offset_of(stored, element);
}

/* With the far guard zone. */
static size_t unfilled_bytes(const kiln_stored_array *stored)
{
    return stored->guarded->size - offset_of(stored, stored->filled);
}

void kiln_slack_defer(kiln_execution *execution)
{
    if (kiln_plan_setting(execution->plan, KILN_KEY_SLACK, NULL))
        return;
    for (size_t i = 0; i < execution->plan->array_count; i++) {
        kiln_stored_array *stored = &execution->arrays[i];
        const kiln_array *array = stored->array;
        if (!stored->guarded->pages)
            continue;
        stored->filled =
            boundary_from(array, array->count + margin_bytes / kiln_type_size(array->type));
        if (!kiln_stored_is_full(stored))
            kiln_pages_keep_small(address_of(stored, stored->filled), unfilled_bytes(stored));
    }
}

bool kiln_slack_fill(kiln_stored_array *stored, size_t end, kiln_error *error)
{
    stored = kiln_stored_whole(stored);
    const size_t first = stored->filled;
    stored->filled = kiln_size_max(boundary_from(stored->array, end), first);
    return stored->filled == first ||
           (kiln_fill_rest(stored, first, error) && kiln_guards_write(stored, error));
}

bool kiln_slack_catch_up(kiln_execution *execution, bool *is_void, kiln_error *error)
{
    *is_void = false;
    for (size_t i = 0; i < execution->plan->array_count; i++) {
        kiln_stored_array *stored = &execution->arrays[i];
        const size_t touched =
            kiln_stored_is_full(stored)
                ? 0
                : kiln_pages_touched(address_of(stored, stored->filled), unfilled_bytes(stored));
        if (touched == 0)
            continue;
        /* At least twice as much, so that a kernel that follows its data is soon caught up with. */
        const size_t more = touched / kiln_type_size(stored->array->type) + 1;
        stored->filled = boundary_from(
            stored->array,
            stored->filled + kiln_size_max(more, stored->filled - stored->array->count));
        *is_void = true;
    }
    return !*is_void || (kiln_progress_enter(execution->progress, KILN_PHASE_FILL,
                                             execution->progress->to, error) &&
                         kiln_fill_all(execution, &(double){0}, error));
}
