/* Questions about what a result guessed. */
#pragma once

#include "base/formula.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/cleanup.h"

/* NULL unless the key was guessed for that argument. */
const kiln_guess *kiln_guess_for(const kiln_result *result, kiln_key key,
                                 const kiln_argument *argument);

bool kiln_argument_is_buffer(const kiln_argument *argument);
bool kiln_argument_is_real(const kiln_argument *argument);
/* A whole number that was taken for the size. */
bool kiln_argument_is_guessed_size(const kiln_result *result, const kiln_argument *argument);

/* Whether data or a plain number gives the array its count, so that no size moves it. */
bool kiln_count_is_fixed(const kiln_experiment *experiment, const kiln_result *result,
                         const kiln_argument *argument);

/* Sets the types that the result guessed, which other counts or contents could change. */
void kiln_experiment_keep_types(kiln_experiment *experiment, const kiln_result *result);

void kiln_experiment_put_size(kiln_experiment *experiment, kiln_key key, const char *name,
                              size_t size);
void kiln_experiment_put_shape(kiln_experiment *experiment, kiln_key key, const char *name,
                               const size_t shape[3]);
