/* Why a build failed. Every driver's compiler is Clang, so its wording is the evidence, and the
 * source's text says what lies behind it. */
#pragma once

#include "model/abilities.h"
#include "source/survey.h"

/* `error` is the compiler's failure, and gets the cause. `result` holds the log and its
 * diagnostics. `kernel` is the one asked for, or NULL. */
void kiln_failure_explain(const kiln_source *source, const kiln_device *device,
                          const kiln_abilities *abilities, const char *kernel, kiln_result *result,
                          kiln_error *error);

/* The rest is for its parts. */
typedef struct {
    kiln_survey survey;
    const kiln_device *device;
    const kiln_abilities *abilities;
    kiln_result *result;
    const kiln_diagnostic *first; /* error; NULL when the linker or the driver refused */
    kiln_token symbol;            /* that the linker names; its length is 0 when there is none */
    bool is_overloaded;           /* that is, as every built-in is */
    kiln_error *error;
} kiln_failure;

/* The name that a diagnostic finds undeclared; its length is 0 for any other. */
kiln_token kiln_diagnostic_unknown_name(const kiln_diagnostic *diagnostic);

/* The source's text from the start of the first error's line. */
const char *kiln_failure_line(const kiln_failure *self);

/* True when the device lacks something, which is then the error. */
bool kiln_failure_blame_device(const kiln_failure *self);
/* Whether `name` belongs to an extension, or to a later OpenCL C. */
bool kiln_failure_is_optional(const kiln_failure *self, kiln_token name);
/* These add to the message: how to turn on what the device has, the extensions that the source
 * enables in vain, and what nothing defines. */
void kiln_failure_advise_enabling(const kiln_failure *self);
void kiln_failure_name_ignored(const kiln_failure *self);
void kiln_failure_name_missing(const kiln_failure *self);
