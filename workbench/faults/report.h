/* Inside the worker: Oclgrind's reports in plain words, with the names of the run's arrays. */
#pragma once

#include <kiln/result.h>

/* Adds diagnostics to a result that still holds its arrays, and sets its status and message. */
void kiln_checker_report(kiln_result *result, const char *log_text);
