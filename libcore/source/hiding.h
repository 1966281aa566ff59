/* Why the preprocessor left something out, in words. */
#pragma once

#include "source/survey.h"

#include <kiln/error.h>

/* Its texts are the survey's. */
typedef struct {
    size_t count;           /* of conditions that hide it */
    size_t first;           /* the branch of the first */
    size_t latest;          /* and of the last */
    const char *open;       /* a name list: macros that they test, and that nothing defines */
    const char *lacking;    /* likewise: extensions and features */
    bool only_device_helps; /* each of the conditions tests nothing but those */
} kiln_hiding;

/* The conditions that hide what would give `name` one of `roles`. */
kiln_hiding kiln_hiding_of_name(const kiln_survey *survey, kiln_token name, unsigned roles);

/* The conditions that failed, so that a branch was taken. */
kiln_hiding kiln_hiding_before(const kiln_survey *survey, size_t branch);

/* Such as: “#ifdef FAST” (line 3). */
const char *kiln_branch_say(const kiln_survey *survey, size_t branch);

/* Adds what the conditions lack. When only another device helps, it is KILN_UNSUPPORTED. */
void kiln_hiding_advise(const kiln_survey *survey, const kiln_hiding *hiding, kiln_error *error);

/* Adds a sentence on each kernel that #if hides, of this name or with NULL of any. False when there
 * is none. With `is_absent` the compiler has said so, which overrules the survey. */
bool kiln_hidden_kernels_explain(const kiln_survey *survey, const char *name, bool is_absent,
                                 kiln_error *error);
