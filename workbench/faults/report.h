/* Inside the worker: Oclgrind's reports in plain words, with the names of the run's arrays. */
#pragma once

#include "run/live.h"

/* Adds diagnostics to the result of a run that launched, and sets its status and message. */
void kiln_checker_report(const kiln_live_run *run, kiln_result *result, const char *log_text);
