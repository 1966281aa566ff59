/* Runs side by side: the columns of their table, and the times by which they are compared. */
#pragma once

#include "base/text.h"

#include <kiln/result.h>

#include <glib.h>

typedef enum {
    KILN_COLUMN_KERNEL,
    KILN_COLUMN_VARIANT,
    KILN_COLUMN_DEVICE,
    KILN_COLUMN_SIZE,
    KILN_COLUMN_STATUS,
    KILN_COLUMN_BUILD,
    KILN_COLUMN_UPLOAD,
    KILN_COLUMN_KERNEL_TIME,
    KILN_COLUMN_DOWNLOAD,
    KILN_COLUMN_BANDWIDTH,
    KILN_COLUMN_SPEEDUP,
} kiln_column;

#define KILN_COLUMN_COUNT ((size_t)KILN_COLUMN_SPEEDUP + 1)

const char *kiln_column_title(kiln_column column);
bool kiln_column_is_numeric(kiln_column column);
kiln_label kiln_column_text(kiln_column column, const kiln_result *result);
/* For sorting. NaN when unknown, which a failed run's kernel time is: it is never ranked. */
double kiln_column_number(kiln_column column, const kiln_result *result);

/* Whether it succeeded and has a time: only then may it be ranked or plotted. */
bool kiln_result_is_timed(const kiln_result *result);
/* Whether its transfers moved nothing: a CPU mapped the arrays. */
bool kiln_result_maps_in_place(const kiln_result *result);
/* All of one run's launches; and those with the upload and the download. */
double kiln_result_launches_ns(const kiln_result *result);
double kiln_round_trip_ns(const kiln_result *result);
/* The host reference's time for the same launches, or NaN. */
double kiln_result_host_ns(const kiln_result *result);
