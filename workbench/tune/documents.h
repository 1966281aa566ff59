/* A tuning for programs and spreadsheets (docs/tuning.md). */
#pragma once

#include "workbench/tune/outcome.h"

/* {"format": 1, "results": [...], "winner": {...}, "gain": {...}, ...}. */
char *kiln_tuning_to_json(const kiln_tuning *tuning);

/* The columns of kiln_results_to_csv(), after the rank and the tuned settings. */
char *kiln_tuning_to_csv(const kiln_tuning *tuning, char separator);
