/* A kernel as its driver describes it, as plain data. */
#pragma once

#include "base/pool.h"
#include "model/type.h"
#include "source/source.h"
#include "source/token.h"

#include <kiln/result.h>

typedef struct {
    const char *name;
    const char *type_name; /* as declared, without qualifiers or stars */
    kiln_parameter_kind kind;
    bool read_only;  /* const, constant, or a read_only image */
    bool write_only; /* a write_only image */
    bool foreign;    /* a pipe or a queue, which OpenCL 1.2 cannot make */
    kiln_type type;  /* of an element; no components until kiln_kernel_resolve_types() */
    bool is_retyped; /* in a plan: it is declared to point to bytes, and `type` is what they hold */
} kiln_parameter;

static inline bool kiln_parameter_is_buffer(const kiln_parameter *parameter)
{
    return parameter->kind == KILN_PARAMETER_GLOBAL || parameter->kind == KILN_PARAMETER_CONSTANT;
}

/* As in "global const float *in". */
const char *kiln_parameter_declaration(kiln_pool *pool, const kiln_parameter *parameter);

typedef struct {
    kiln_kernel_summary summary;
    kiln_parameter *parameters;
    size_t parameter_count;
    bool renamed;   /* the driver knows it as KILN_POCL_PREFIX and its name */
    bool described; /* false when the driver keeps no information on arguments */
} kiln_signature;

bool kiln_signature_has(const kiln_signature *kernel, kiln_token parameter);

/* The one called `name`, or the only one when `name` is NULL. `source` is for the error alone. */
const kiln_signature *kiln_signature_find(const kiln_signature *signatures, size_t count,
                                          const char *name, const kiln_source *source,
                                          kiln_error *error);
