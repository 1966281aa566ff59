/* Keeping a case within the user's formulas, counts and assumptions. */
#pragma once

#include "workbench/stress/case.h"

/* Moves it to the nearest sizes that they allow, and gives its plan; NULL when there are none. */
kiln_result *kiln_case_allow(const kiln_subject *subject, kiln_case *tried);
