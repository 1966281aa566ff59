/* Counts, in the background, the bytes and FLOPs of runs whose experiments state none.
 *
 * Signal: "counted". */
#pragma once

#include "gui/model/outcome.h"

#define KILN_TYPE_WORK_COUNTER (kiln_work_counter_get_type())
G_DECLARE_FINAL_TYPE(KilnWorkCounter, kiln_work_counter, KILN, WORK_COUNTER, GObject)

KilnWorkCounter *kiln_work_counter_new(void);

/* Whether nothing is left to count in these KilnOutcomes. If not, ask again after the signal. */
bool kiln_work_counter_ask(KilnWorkCounter *self, const GPtrArray *runs);
/* The run's result, or a copy with what was counted. */
const kiln_result *kiln_work_counter_get_result(KilnWorkCounter *self, KilnOutcome *run);
