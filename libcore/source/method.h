/* What a kernel's text says of how much it may round. */
#pragma once

#include "source/outline.h"

typedef struct {
    bool calls_loose_functions; /* which OpenCL lets be off by 16 ULP */
    bool may_drift;             /* it loops, or calls functions that OpenCL sets no bound for */
    bool swaps;                 /* atomically, which is how floats are added */
} kiln_method;

/* Of what kiln_outline_walk() visits. */
kiln_method kiln_method_of(kiln_outline *outline, const char *kernel);
