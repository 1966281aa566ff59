/* A tuning for programs and spreadsheets (docs/json.md). */
#pragma once

#include "workbench/json/record.h"
#include "workbench/tune/outcome.h"

/* {"format": 1, "results": [...], "winner": {...}, ...}. */
char *kiln_tuning_to_json(const kiln_tuning *tuning);

/* The columns of kiln_results_to_csv(), after the rank and the tuned settings. */
char *kiln_tuning_to_csv(const kiln_tuning *tuning, char separator);

/* {"define.TILE": "16", "local": "16,16"}, without any steps. The second is NULL for NULL, and for
 * what is no settings. */
JsonObject *kiln_settings_to_object(const kiln_experiment *settings);
kiln_experiment *kiln_settings_from_object(JsonObject *object);

/* Its word in "compared_with"; NULL for nothing. */
const char *kiln_comparison_name(kiln_comparison comparison);
kiln_comparison kiln_comparison_parse(const char *name);
