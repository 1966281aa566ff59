/* The two points at which a plan calls a user's functions. */
#pragma once

#include "plan/call.h"

/* Before the arguments are bound. `n` is the size that the experiment states, or would get. */
bool kiln_draft_call_inputs(kiln_draft *draft, kiln_caller *caller, size_t n, kiln_error *error);
/* Once the arrays have their contents. */
bool kiln_draft_call_reference(kiln_draft *draft, kiln_caller *caller, kiln_error *error);
/* Where `error` blames a setting that only a function made, it blames that function instead. */
void kiln_draft_blame_functions(const kiln_draft *draft, const kiln_experiment *given,
                                kiln_error *error);
