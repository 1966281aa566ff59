/* A plan while it is being made, which is the only time that it can change. Sizes and scalars may
 * refer to one another, so each is worked out when a formula first needs it. */
#pragma once

#include "plan/meaning.h"

typedef enum {
    KILN_PENDING,
    KILN_RESOLVING,
    KILN_RESOLVED,
} kiln_resolution;

typedef struct kiln_draft kiln_draft;

typedef struct {
    kiln_draft *draft;
    kiln_step *step;
    kiln_binding *bindings;
    kiln_resolution *scalars; /* one for each binding */
    kiln_resolution global;
    kiln_resolution local;
} kiln_draft_step;

struct kiln_draft {
    kiln_plan *plan;
    kiln_draft_step *steps;
    kiln_array *arrays;
    const kiln_files *files;
    size_t size_of_inputs; /* the n that their function took, or 0 */
    bool knows_launch;     /* the formula at hand may name it */
    size_t varying_uses;   /* grows whenever a formula names something that follows it */
    const char
        *image_shape; /* the formulas behind the extent, where an image or a function gives it */
    bool keeps_old_images; /* release 1.0's guesses of their formats and sizes */
    bool (*work_out)(kiln_draft_step *owner, kiln_meaning meaning, kiln_error *error);
    bool (*find_type)(const char *name, kiln_type *type, void *user_data); /* as in its inputs */
    void *user_data;
};

static inline kiln_draft_step *kiln_draft_step_of(const kiln_draft *draft, const kiln_step *step)
{
    return &draft->steps[step - draft->plan->steps];
}

static inline kiln_array *kiln_draft_array_of(const kiln_draft *draft, const kiln_array *array)
{
    return array ? &draft->arrays[array - draft->arrays] : NULL;
}

/* The array that a step's parameter is given, which is the one of its own name unless it is bound.
 * It needs no bindings. `offset` gets the formula after a "+", or NULL, and may itself be NULL. */
const char *kiln_draft_bound_name(const kiln_draft *draft, const kiln_step *step,
                                  const char *parameter, const char **offset);

/* Those with a buffer, and not their fields. It stops at the first failure. */
bool kiln_draft_each_array(kiln_draft *draft,
                           bool (*settle)(kiln_draft *, kiln_array *, kiln_error *),
                           kiln_error *error);

kiln_scope kiln_draft_scope(const kiln_draft *draft, const kiln_step *step);
/* One number, with the main step's names. */
bool kiln_draft_number(const kiln_draft *draft, const char *text, double *number,
                       kiln_error *error);
/* One to three whole numbers, each at least 1. */
bool kiln_draft_shape(const kiln_draft *draft, const kiln_step *step, const char *text,
                      size_t shape[3], kiln_error *error);
/* A built-in type, or one of the source. */
bool kiln_draft_type(const kiln_draft *draft, const char *name, kiln_type *type, kiln_error *error);
/* The path in "@FILE", where that file says what it holds. Else NULL, as `text` may be. */
const char *kiln_draft_typed_file(const kiln_draft *draft, const char *text, kiln_data_form *form);

/* kiln_contents_parse() for the argument `name`, which has its own stream of random numbers. */
bool kiln_draft_contents(kiln_draft *draft, const char *name, kiln_type type,
                         const kiln_scope *scope, const char *text, kiln_contents *contents,
                         kiln_error *error);

void kiln_draft_guess(kiln_draft *draft, kiln_key key, const char *name, const char *value,
                      const char *reason);
/* Whether there was one. */
bool kiln_draft_drop_guess(kiln_draft *draft, kiln_key key, const char *name);
/* What to try when the run fails. */
void kiln_draft_second_guess(kiln_draft *draft, kiln_key key, const char *name, const char *value,
                             const char *reason);
/* `note` lives in the plan's pool. */
void kiln_draft_note(kiln_draft *draft, const char *note);
