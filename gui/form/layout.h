/* Which fields the form has for an experiment and its kernel's signature. Every setting gets one,
 * so that nothing affects a run unseen. */
#pragma once

#include "model/key_table.h"
#include "workbench/cleanup.h"

typedef struct {
    kiln_section section;
    char *address; /* see address.h */
    char *label;
    char *type;     /* of an argument, else NULL */
    char *fallback; /* what an empty field stands for */
    const char *help;
    bool is_read_only; /* a sample's output */
} KilnFieldSpec;

/* Of KilnFieldSpec, in order within each section. `signature` may be NULL, as may the setting
 * that a run left `undecided`. */
GArray *kiln_form_layout(const kiln_experiment *settings, const kiln_result *signature,
                         const char *undecided);
