/* Peaks, and runs' shares of them, in words and tables. */
#pragma once

#include "workbench/peak/remembered.h"

/* A line for each share that is known, and one for any caveat. NULL when the result has none. */
char *kiln_share_explain(const kiln_result *result);
/* By more than two measurements of one speed differ. */
bool kiln_share_is_above_peak(const kiln_peak_share *share);

/* "4.34 TB/s · 66.5 TFLOP/s", for a peak that was measured. */
char *kiln_peak_headline(const kiln_peak *peak);

/* A measured peak as a label and a value after it, over and over. */
GStrv kiln_peak_details(const kiln_peak *peak);

/* A header and a row for each kiln_peak pointer. The figures' names are those in JSON. */
char *kiln_peaks_to_csv(const GPtrArray *peaks);
/* {"format": 1, "peaks": [...]}, from the same. */
char *kiln_peaks_to_json(const GPtrArray *peaks);
