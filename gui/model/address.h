/* An address names what one field of the form edits: a key ("arg.x"), a key of a pipeline's step
 * ("blur/global"), or KILN_ALL_DEFINES, which is every define as a shell would list them. */
#pragma once

#include "model/experiment.h"

#define KILN_ALL_DEFINES "define"

/* `owner` is an experiment or a step. */
char *kiln_address_new(const kiln_experiment *owner, kiln_key key, const char *name);

/* Whether an error's `setting`, which names no step, can mean this address. */
bool kiln_address_matches(const char *address, const char *setting);

/* Whether its value can name files. */
bool kiln_address_holds_paths(const char *address);

/* "" when unset. */
char *kiln_address_read(const kiln_experiment *experiment, const char *address);

/* Blank text removes the setting. */
bool kiln_address_write(kiln_experiment *experiment, const char *address, const char *text,
                        kiln_error *error);
