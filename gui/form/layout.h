/* Which fields the form has for an experiment and its kernel's signature. Every setting gets one,
 * so that nothing affects a run unseen. */
#pragma once

#include "gui/form/file_offer.h"
#include "workbench/cleanup.h"

typedef struct {
    kiln_section section;
    char *address; /* see address.h */
    char *label;
    char *type;     /* of an argument, else NULL */
    char *fallback; /* what an empty field stands for */
    const char *help;
    bool is_read_only;          /* a sample's output */
    bool awaits_inputs;         /* so a build's guess at it means little */
    char *name;                 /* in full, where the label leans on the field above; else NULL */
    char *note;                 /* under it, unless there is news; may be NULL */
    char *choices;              /* usual values, with spaces between them; may be NULL */
    const KilnFileOffer *files; /* may be NULL */
} KilnFieldSpec;

/* Of KilnFieldSpec, in order within each section. `signature` may be NULL, as may a run
 * `with_inputs` from their function, and the setting that a run left `undecided`. */
GArray *kiln_form_layout(const kiln_experiment *settings, const kiln_result *signature,
                         const kiln_result *with_inputs, const char *undecided);
