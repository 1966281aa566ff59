/* Kernels, and the arguments that they were last given. */
#pragma once

#include "workbench/layer/layer.h"
#include "workbench/layer/spool.h"

typedef struct {
    kiln_given_kind kind; /* up to KILN_GIVEN_SVM */
    size_t size;
    void *value;
    size_t room;
} kiln_kernel_argument;

typedef struct {
    size_t entry; /* in the ledger, or KILN_NO_KERNEL */
    kiln_obstacle obstacle;
    size_t argument_count;
    kiln_kernel_argument arguments[];
} kiln_kernel_record;

/* NULL for a handle that is no kernel. */
kiln_kernel_record *kiln_kernel_find(cl_kernel kernel);
