/* An experiment as a shell command. */
#pragma once

#include <kiln/experiment.h>

/* For a POSIX shell. The second puts "kiln" before them. */
char *kiln_words_quote(const char *const *words);
char *kiln_command_from_words(char *const *words);

/* The matching `kiln run` line, quoted for a POSIX shell. A pipeline has none: run its file. */
char *kiln_experiment_to_command(const kiln_experiment *experiment, kiln_error *error);
