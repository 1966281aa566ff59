/* An experiment as a shell command. */
#pragma once

#include <kiln/experiment.h>

/* "kiln" and these words, quoted for a POSIX shell. */
char *kiln_command_from_words(char *const *words);

/* The matching `kiln run` line, quoted for a POSIX shell. A pipeline has none: run its file. */
char *kiln_experiment_to_command(const kiln_experiment *experiment, kiln_error *error);
