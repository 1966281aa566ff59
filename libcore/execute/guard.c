#include "execute/guard.h"

#include "base/error.h"
#include "device/buffer.h"

#include <stdlib.h>
#include <string.h>

/* Each array has its own, or copying one's guard into another's would go unseen. As floats they are
 * about 1e-25, so a stencil that reads one stays finite. */
static unsigned char guard_byte(const kiln_stored_array *stored)
{
    return (unsigned char)(0x90 + (stored - stored->execution->arrays) % 16);
}

static size_t far_zone(const kiln_stored_array *stored)
{
    return stored->guarded->size - stored->array->guard;
}

/* Both, as they should be. */
static unsigned char *make_zones(const kiln_stored_array *stored, kiln_error *error)
{
    unsigned char *zones = malloc(2 * stored->array->guard);
    if (zones)
        return memset(zones, guard_byte(stored), 2 * stored->array->guard);
    (void)kiln_fail_memory(error);
    return NULL;
}

bool kiln_guards_write(const kiln_stored_array *stored, kiln_error *error)
{
    const size_t length = stored->array->guard;
    if (length == 0)
        return true;
    unsigned char *zones = make_zones(stored, error);
    const bool ok =
        zones && kiln_buffer_write(stored->guarded, 0, length, zones, KILN_BLOCKING, error) &&
        (!kiln_stored_is_full(stored) ||
         kiln_buffer_write(stored->guarded, far_zone(stored), length, zones, KILN_BLOCKING, error));
    free(zones);
    return ok;
}

bool kiln_guards_inspect(const kiln_stored_array *stored, kiln_trespass *trespass,
                         kiln_error *error)
{
    *trespass = (kiln_trespass){0};
    const kiln_array *array = stored->array;
    const size_t length = array->guard;
    if (length == 0)
        return true;
    unsigned char *zones = make_zones(stored, error);
    const bool ok =
        zones && kiln_buffer_read(stored->guarded, 0, length, zones, KILN_BLOCKING, error) &&
        (!kiln_stored_is_full(stored) || kiln_buffer_read(stored->guarded, far_zone(stored), length,
                                                          zones + length, KILN_BLOCKING, error));
    const unsigned char intact = guard_byte(stored);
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
