/* The programs that were built, each as the files and settings of an experiment. */
#pragma once

#include "workbench/cleanup.h"

typedef struct {
    GArray *files;             /* see export/folder.h */
    GPtrArray *units;          /* the names of those that were compiled apart; usually one */
    kiln_experiment *settings; /* defines and options */
    GString *left_out;         /* options that only one vendor's driver knows */
    char *why_not;             /* NULL when it could be read */
    char *identity;
} kiln_captured_program;

/* Of kiln_captured_program. */
GPtrArray *kiln_programs_new(void);

/* Reads a recipe and its headers, and gives the program's number from 1. `scratch` is a folder that
 * it may make. */
size_t kiln_programs_add(GPtrArray *programs, const char *recipe, size_t size, const char *scratch);

/* Writes its files there, and gives an experiment for that kernel, with relative paths. */
kiln_experiment *kiln_program_write(const kiln_captured_program *program, const char *kernel,
                                    const char *folder, kiln_error *error);
