/* Reasons why a tuning may not mean what it seems to. */
#pragma once

#include "workbench/tune/outcome.h"

/* Adds a note for each, to a tuning that has its untuned candidate. */
void kiln_tuning_add_warnings(kiln_tuning *tuning);
