/* Finding samples and variants by the names that users type. */
#pragma once

#include "model/sample.h"

/* After a variant's name, this asks for its CPU form on any device. */
#define KILN_CPU_FORM_SUFFIX "-cpu"

/* Both explain what there is to choose from when they fail. A NULL variant means "tuned". */
const kiln_sample *kiln_sample_choose(const char *name, kiln_error *error);
const kiln_variant *kiln_variant_choose(const kiln_sample *sample, const char *name,
                                        const kiln_device *device, kiln_error *error);
