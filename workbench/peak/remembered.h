/* A device's measured peak, which is remembered for each device and driver in the user's cache
 * folder. kiln_client_measure_peak() measures one. */
#pragma once

#include "model/result.h"
#include "peak/peak.h"
#include "workbench/json/record.h"

#include <glib.h>

typedef struct {
    kiln_status status; /* KILN_VERIFIED, or else every figure is unknown */
    const char *message;
    kiln_device device;      /* its id is NULL when none was chosen */
    const char *measured_at; /* in ISO 8601; NULL for a failure */
    kiln_peak_figures figures;
    const char *const *notes;
    size_t note_count;
    kiln_pool pool;
} kiln_peak;

extern const kiln_field kiln_peak_fields[];

void kiln_peak_free(kiln_peak *peak);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_peak, kiln_peak_free)

/* NULL when none is remembered, or its file is damaged or of another version. It calls no driver.
 * `device` may be a result's. */
kiln_peak *kiln_peak_load(const kiln_device *device);

/* `peak` may be NULL. A client puts this in the extras of each of its results. */
kiln_peak_share kiln_peak_rate(const kiln_peak *peak, const kiln_result *result);

/* For the client and the worker. None gives NULL. `device` may be NULL for an error. */
kiln_peak *kiln_peak_new(void);
kiln_peak *kiln_peak_for_error(const kiln_device *device, const kiln_error *error);
/* From the worker's reply. Where it cannot be written down, a note says so. */
kiln_peak *kiln_peak_remember(const kiln_device *device, const char *reply);
