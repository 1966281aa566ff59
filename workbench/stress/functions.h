/* What changes where Python functions make the inputs or the reference. */
#pragma once

#include "workbench/stress/subject.h"

/* Whether the reference is a function that does not ask for this argument. */
bool kiln_function_ignores(const kiln_subject *subject, const char *name);
/* Whether they need all sides to be n: the inputs' function is told no other, and a reference that
 * is not told every side goes by the shapes of its arrays. */
bool kiln_functions_need_square(const kiln_subject *subject);
/* Finds the counts that a reference function wants, where the kernel's footprints showed none.
 * False if it still fails once the sides differ. */
bool kiln_function_learn_counts(kiln_subject *subject);
