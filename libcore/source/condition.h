/* The whole-number arithmetic of an #if. */
#pragma once

#include <stdbool.h>

/* For a line whose macros are expanded. As in C, a name that is left counts as 0. */
bool kiln_condition_holds(const char *text);
