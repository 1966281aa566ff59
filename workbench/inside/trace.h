/* A trace as plain data: one work-item's steps, and its work-group's local memory (docs/trace.md).
 * It lives in its result's pool. Files are named as in diagnostics. */
#pragma once

#include "model/result.h"
#include "workbench/inside/memory.h"

#include <glib.h>

/* One work-item of one kernel of one launch. */
typedef struct {
    const char *kernel; /* NULL for nobody */
    size_t step;        /* of a pipeline, from 0 */
    size_t launch;      /* from 0 */
    size_t item[3];     /* its global id */
} kiln_work_item;

typedef struct {
    kiln_work_item who;
    const char *file;
    size_t line;
    bool is_copy; /* by async_work_group_copy(); `who` is then the group's first work-item */
} kiln_writer;

/* Values are texts: "3", "0.5", "[1, 2, 3, 4]", and for a pointer "in+12". */
typedef struct {
    kiln_move kind;
    kiln_address_space space;
    const char *array;
    kiln_value index;   /* of the first element */
    const char *value;  /* that it read or left there; NULL outside the array */
    kiln_writer writer; /* of what was there before. With nobody, that is the starting contents */
    bool is_mixed;      /* that writer wrote only a part of it */
    bool is_unordered;  /* it is another work-item of the group, with no barrier since */
} kiln_traced_access;

typedef struct {
    const char *name;
    const char *value; /* NULL once it is out of scope */
    bool is_recalled;  /* it only comes back into view, as after a call */
} kiln_variable;

typedef struct {
    const char *file;
    size_t line;
    size_t barriers;              /* that the work-item has passed after this step */
    size_t skipped;               /* steps that are left out before this one */
    const kiln_variable *changes; /* since the step before: see kiln_trace_variables() */
    size_t change_count;
    const kiln_traced_access *accesses;
    size_t access_count;
} kiln_trace_step;

typedef struct {
    const char *name;
    size_t count;   /* numbers; a vector is several */
    size_t columns; /* 0 unless it is declared 2-D */
} kiln_local_array;

typedef struct {
    size_t array; /* among the trace's `locals` */
    size_t index;
    kiln_value value;
    size_t item; /* its writer, counted through the work-group with x fastest */
    size_t from; /* 1 + the other index of this array that the writer had just read; or 0 */
} kiln_local_write;

/* What a work-group wrote to local memory up to a barrier. The last ends with the kernel. */
typedef struct {
    const char *file;
    size_t line; /* 0 for the last */
    const kiln_local_write *writes;
    size_t write_count;
} kiln_local_phase;

typedef struct kiln_trace {
    const char *element;        /* "out[5]", or NULL where a work-item was asked for */
    const kiln_writer *writers; /* of that element: the last few, in order */
    size_t writer_count;
    size_t writes;     /* to it, in all */
    const char *value; /* that the last left, if that was a plain write of all of it; or NULL */

    kiln_work_item who; /* nobody, and no steps, where none came into question */
    size_t global[3], offset[3],
        local[3]; /* that kernel's range, with zeros after its dimensions */
    size_t group[3];
    const kiln_trace_step *steps;
    size_t step_count;
    size_t writing_step; /* 1 + the last step that wrote the element; or 0 */

    const kiln_local_array *locals;
    size_t local_count;
    const kiln_local_phase *phases; /* after step s, memory is as `barriers` of them leave it */
    size_t phase_count;
    size_t phases_left_out; /* at the end */

    bool is_partial; /* the result's notes say how */
} kiln_trace;

/* NULL unless it is a trace's. */
static inline const kiln_trace *kiln_result_trace(const kiln_result *result)
{
    return kiln_result_extras(result)->trace;
}

/* Whether a change is worth pointing out. A pointer to the array of its own name is not. */
bool kiln_variable_is_news(const kiln_variable *change);
/* Takes a list of kiln_variable from before a step to after it. */
void kiln_trace_apply(const kiln_trace_step *step, GArray *variables);
/* Those in scope after that step, as they first appeared. */
GArray *kiln_trace_variables(const kiln_trace *trace, size_t step);

/* What to trace: the writer of an element, or else `who`. With `who.kernel` NULL that is the main
 * kernel's work-item; a name that several steps share is settled by `who.step`. */
typedef struct {
    const char *array; /* or NULL */
    size_t index;      /* of an element: a whole vector or struct */
    kiln_work_item who;
} kiln_trace_request;

/* "out=5" or "out[5]"; and "3,1" or "KERNEL:3,1". Texts go into `pool`. */
bool kiln_trace_parse_element(const char *text, kiln_pool *pool, kiln_trace_request *request,
                              kiln_error *error);
bool kiln_trace_parse_item(const char *text, kiln_pool *pool, kiln_trace_request *request,
                           kiln_error *error);
