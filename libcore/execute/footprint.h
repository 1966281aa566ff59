/* Finding out how far a kernel goes into arrays that have room to spare. A write shows as a change.
 * A read shows when other values in the array's tail change the output. */
#pragma once

#include "execute/execution.h"

typedef enum {
    KILN_FOOTPRINTS_NONE,
    KILN_FOOTPRINTS_OF_KERNEL,
    KILN_FOOTPRINTS_OF_REFERENCE, /* where there is one */
} kiln_footprints;

/* From arrays that are filled, and which it spoils. Images and structs are left out. */
bool kiln_footprints_measure(kiln_execution *execution, kiln_footprints whose, kiln_result *result,
                             kiln_error *error);
