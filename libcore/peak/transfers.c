/* Uploads and downloads, from ordinary memory and from pinned memory. */
#include "base/bounds.h"
#include "base/host.h"
#include "base/size.h"
#include "peak/rig.h"

#include <string.h>

static const size_t most_bytes = 128 * KILN_MIB;
static const double direction_seconds = 0.1;

typedef struct {
    kiln_buffer *buffer;
    size_t bytes;
    uint32_t *host;
    bool upward;
} transfer;

/* By the host's clock: a driver's own staging of ordinary memory may lie outside its events. */
static bool try_transfer(kiln_rig *rig, const void *what, double *ns, kiln_error *error)
{
    const transfer *self = what;
    const uint64_t start = kiln_clock_ns();
    const bool ok =
        (self->upward
             ? kiln_buffer_write(self->buffer, 0, self->bytes, self->host, KILN_BLOCKING, error)
             : kiln_buffer_read(self->buffer, 0, self->bytes, self->host, KILN_BLOCKING, error)) &&
        kiln_context_finish(rig->context, NULL, error);
    *ns = (double)(kiln_clock_ns() - start);
    return ok;
}

/* Element i is i * step, and must come back so. */
static bool there_and_back(kiln_rig *rig, transfer trip, uint32_t step, double *upload_gb_per_s,
                           double *download_gb_per_s, kiln_error *error)
{
    const size_t count = trip.bytes / sizeof *trip.host;
    for (size_t i = 0; i < count; i++)
        trip.host[i] = (uint32_t)i * step;
    kiln_fastest up;
    kiln_fastest down;
    trip.upward = true;
    if (!kiln_rig_fastest(rig, try_transfer, &trip, direction_seconds, &up, error))
        return false;
    memset(trip.host, 0, trip.bytes);
    trip.upward = false;
    if (!kiln_rig_fastest(rig, try_transfer, &trip, direction_seconds, &down, error))
        return false;
    uint32_t difference = 0;
    for (size_t i = 0; i < count; i++)
        difference |= trip.host[i] ^ ((uint32_t)i * step);
    *upload_gb_per_s = (double)trip.bytes / up.ns;
    *download_gb_per_s = (double)trip.bytes / down.ns;
    return kiln_rig_check(difference == 0, "a transfer", error);
}

static bool from_ordinary(kiln_rig *rig, transfer trip, kiln_peak_figures *figures,
                          kiln_error *error)
{
    trip.host = kiln_pages_new(trip.bytes, error);
    const bool ok = trip.host && there_and_back(rig, trip, 40503, &figures->upload_gb_per_s,
                                                &figures->download_gb_per_s, error);
    kiln_pages_free(trip.host);
    return ok;
}

static bool from_pinned(kiln_rig *rig, transfer trip, kiln_peak_figures *figures, kiln_error *error)
{
    kiln_pinned *pinned = kiln_pinned_new(rig->context, trip.bytes, error);
    if (!pinned)
        return false;
    trip.host = kiln_pinned_data(pinned);
    const bool ok = there_and_back(rig, trip, 69069, &figures->pinned_upload_gb_per_s,
                                   &figures->pinned_download_gb_per_s, error);
    kiln_pinned_free(pinned);
    return ok;
}

bool kiln_peak_transfers(kiln_rig *rig, kiln_peak_figures *figures, kiln_error *error)
{
    kiln_rig_enter(rig, KILN_PEAK_TRANSFERS);
    transfer trip = {.bytes = kiln_size_min(figures->array_bytes, most_bytes)};
    trip.buffer = kiln_buffer_new(rig->context, trip.bytes, error);
    const bool ok = trip.buffer && from_ordinary(rig, trip, figures, error) &&
                    from_pinned(rig, trip, figures, error);
    kiln_buffer_free(trip.buffer);
    return ok;
}
