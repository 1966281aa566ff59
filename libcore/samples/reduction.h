/* What sum and dot share: their tolerance. */
#pragma once

#include "model/sample.h"

#define KILN_REDUCTION_NOTES "1"
#define KILN_REDUCTION_PARTS "min(ceil(n/4096),PARTS)"

/* Surveys the terms x[i]·y[i], or x[i] alone when `y` is NULL. */
kiln_data_facts kiln_reduction_survey(const kiln_host_job *job, const float *x, const float *y);
double kiln_reduction_magnitude(const kiln_host_job *job, size_t index);
