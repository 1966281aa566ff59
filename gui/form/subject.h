/* What the form knows of an experiment, and so what its empty fields stand for and offer. */
#pragma once

#include "model/experiment.h"
#include "model/result.h"
#include "model/sample.h"

typedef struct {
    const kiln_experiment *settings;
    const kiln_result *signature; /* may be NULL */
    const kiln_result *planned;   /* that, or a run that knows better */
    const kiln_sample *sample;    /* or NULL */
    const char *awaited;          /* the inputs' function, until a run has called it; else NULL */
} KilnFormSubject;

/* As for kiln_form_layout(). */
KilnFormSubject kiln_form_subject_of(const kiln_experiment *settings, const kiln_result *signature,
                                     const kiln_result *with_inputs);

/* Whether a kernel can change this array, or this field of one. */
bool kiln_form_may_write(const KilnFormSubject *self, const char *argument);

/* Whether a build's guess at this key means little, since the function is yet to be called. */
bool kiln_form_awaits_inputs(const KilnFormSubject *self, kiln_key key);

/* `argument` is NULL for a key without a name. The last two may give NULL: see KilnFieldSpec. */
char *kiln_form_dup_fallback(const KilnFormSubject *self, kiln_key key,
                             const kiln_argument *argument);
char *kiln_form_dup_choices(const KilnFormSubject *self, kiln_key key);
char *kiln_form_dup_note(const KilnFormSubject *self, kiln_key key, const kiln_argument *argument);
