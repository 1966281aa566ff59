/* A work-item's variables, as its track is played. */
#pragma once

#include "workbench/trace/take.h"

typedef struct {
    const kiln_take *take;
    GPtrArray *live; /* as they were declared */
    size_t depth;    /* of calls */
    GArray *shown;   /* of kiln_variable: what the steps so far have told */
} kiln_variables;

void kiln_variables_init(kiln_variables *self, const kiln_take *take);
void kiln_variables_clear(kiln_variables *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_variables, kiln_variables_clear)

/* A declaration, or a write to private memory. */
void kiln_variables_note(kiln_variables *self, const kiln_event *event);
/* Forgets the running function's variables that `scope` cannot see: all of them for NULL. */
void kiln_variables_narrow(kiln_variables *self, const kiln_lexical_scope *scope);

/* Gives the step what has changed since the last that was told. */
void kiln_variables_tell(kiln_variables *self, kiln_pool *pool, kiln_trace_step *step);
