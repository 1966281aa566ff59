#include "run/guard.h"

#include "base/error.h"
#include "device/buffer.h"

#include <stdlib.h>
#include <string.h>

/* Each array has its own, or copying one's guard into another's would go unseen. As floats they are
 * about 1e-25, so a stencil that reads one stays finite. */
static unsigned char guard_byte(const kiln_plan *plan, const kiln_array *array)
{
    return (unsigned char)(0x90 + (array - plan->arrays) % 16);
}

static size_t far_zone(const kiln_array *array)
{
    return array->guarded->size - array->guard;
}

static bool write_zones(const kiln_plan *plan, const kiln_array *array, kiln_error *error)
{
    unsigned char *zone = malloc(array->guard);
    if (!zone)
        return kiln_fail_memory(error);
    memset(zone, guard_byte(plan, array), array->guard);
    const bool ok =
        kiln_buffer_write(array->guarded, 0, array->guard, zone, KILN_BLOCKING, error) &&
        kiln_buffer_write(array->guarded, far_zone(array), array->guard, zone, KILN_BLOCKING,
                          error);
    free(zone);
    return ok;
}

bool kiln_guards_write(kiln_plan *plan, kiln_error *error)
{
    for (size_t i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].guard && !write_zones(plan, &plan->arrays[i], error))
            return false;
    return true;
}

bool kiln_guards_inspect(kiln_plan *plan, const kiln_array *array, kiln_trespass *trespass,
                         kiln_error *error)
{
    *trespass = (kiln_trespass){0};
    const size_t length = array->guard;
    if (length == 0)
        return true;
    unsigned char *zones = malloc(2 * length);
    if (!zones)
        return kiln_fail_memory(error);
    const bool ok = kiln_buffer_read(array->guarded, 0, length, zones, KILN_BLOCKING, error) &&
                    kiln_buffer_read(array->guarded, far_zone(array), length, zones + length,
                                     KILN_BLOCKING, error);
    const unsigned char intact = guard_byte(plan, array);
    const size_t element = kiln_type_size(array->type);
    for (size_t distance = length; ok && distance-- > 0;) { /* inwards, to end on the nearest */
        if (zones[length - 1 - distance] != intact)
            trespass->before = distance / element + 1;
        if (zones[length + distance] != intact)
            trespass->after = array->count + array->slack + distance / element;
    }
    free(zones);
    return ok;
}
