/* Which fields the form has for an experiment and its kernel's signature. Every setting gets one,
 * so that nothing affects a run unseen. */
#pragma once

#include "workbench/cleanup.h"

typedef enum {
    KILN_SECTION_SIZE,
    KILN_SECTION_ARGUMENTS,
    KILN_SECTION_STEPS,
    KILN_SECTION_RANGE,
    KILN_SECTION_REFERENCE,
    KILN_SECTION_COMPILER,
    KILN_SECTION_TIMING,
    KILN_SECTION_OTHER,
} KilnSection;

#define KILN_SECTION_COUNT ((size_t)KILN_SECTION_OTHER + 1)

typedef struct {
    KilnSection section;
    char *address; /* see address.h */
    char *label;
    char *type;     /* of an argument, else NULL */
    char *fallback; /* what an empty field stands for */
    const char *help;
    bool is_read_only; /* a sample's output */
} KilnFieldSpec;

/* Of KilnFieldSpec, in order within each section. `signature` may be NULL. */
GArray *kiln_form_layout(const kiln_experiment *settings, const kiln_result *signature);
