/* What a name stands for in a formula or a function: an array, or the part of one that a parameter
 * of that name is given. */
#pragma once

#include "plan/plan.h"

typedef struct {
    const kiln_array *array; /* NULL for neither, and where steps bind the name differently */
    size_t offset;           /* elements */
    const char *name;
} kiln_view;

kiln_view kiln_plan_view(const kiln_plan *plan, const char *name);

static inline size_t kiln_view_first(kiln_view view)
{
    return view.offset * view.array->type.components;
}

static inline size_t kiln_view_components(kiln_view view)
{
    return kiln_array_components(view.array) - kiln_view_first(view);
}

/* The parameter through which alone the array is written, if it has a name of its own; else NULL.
 */
const char *kiln_plan_sole_writer(const kiln_plan *plan, const kiln_array *array);
/* Whether it names a null buffer, or a parameter that is given one. */
bool kiln_plan_is_null(const kiln_plan *plan, const char *name);
/* Adds why a parameter's name is no array's, where it is null or bound to another. */
void kiln_explain_parameter(const kiln_plan *plan, const char *name, kiln_error *error);
/* For a setting that takes an array's name, and got `name`. */
bool kiln_refuse_array_name(const kiln_plan *plan, const char *name, kiln_error *error);
