/* Tries a run on harder cases, in the background and in a worker of its own. It begins by itself
 * after a verified run of the user's own code on a CPU, and gives way to all else that they do.
 *
 * Signal: "changed", whenever a getter may differ. */
#pragma once

#include "gui/model/builder.h"
#include "gui/model/runner.h"
#include "workbench/stress/stress.h"

#define KILN_TYPE_STRESSER (kiln_stresser_get_type())
G_DECLARE_FINAL_TYPE(KilnStresser, kiln_stresser, KILN, STRESSER, GObject)

KilnStresser *kiln_stresser_new(KilnDocument *document, KilnBuilder *builder, KilnRunner *runner);

/* The user's preference, which is remembered. */
bool kiln_stresser_is_automatic(void);
void kiln_stresser_set_automatic(KilnStresser *self, bool is_automatic);

/* Only while the runner is idle. `experiment` is the document's, and is run first if need be. */
void kiln_stresser_start(KilnStresser *self, const kiln_experiment *experiment);
void kiln_stresser_stop(KilnStresser *self);

/* The run that is being tried, or NULL; and whether the user asked for that. */
KilnOutcome *kiln_stresser_get_subject(KilnStresser *self);
bool kiln_stresser_was_asked(KilnStresser *self);

/* NULL unless that run has been tried. It lasts until the next "changed". */
const kiln_stress *kiln_stresser_get_finding(KilnStresser *self, KilnOutcome *run);
/* Whether the run, which is current, is of the kind that is worth trying unasked. */
bool kiln_stresser_recommends(KilnStresser *self, KilnOutcome *run);

/* Whether it found a case that fails, rather than none or no way to try. False for NULL. */
bool kiln_stress_has_failing_case(const kiln_stress *stress);
