/* Reports that need not be the kernel's fault. One that cannot be shown to have an excuse has none.
 */
#pragma once

#include "workbench/faults/scene.h"

typedef enum {
    KILN_EXCUSE_NONE,
    KILN_EXCUSE_GUESSED_COUNT,  /* the access is past it */
    KILN_EXCUSE_GUESSED_VALUES, /* they are indices that repeat, or divisors of zero */
    KILN_EXCUSE_RETRY_LOOP,     /* see retry_loop.h */
} kiln_excuse_kind;

typedef struct {
    kiln_excuse_kind kind;
    const kiln_array *array; /* that was guessed */
} kiln_excuse;

kiln_excuse kiln_fault_excuse(const kiln_scene *scene, const kiln_fault *fault);
