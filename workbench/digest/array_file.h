/* Asking the worker for one of a run's arrays as a file. The request is a GVariant. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *array;
    const char *path; /* its ending chooses the format, and messages cite it */
    bool before_run;
    bool is_picture; /* see pixels.h */
} kiln_array_file;

GBytes *kiln_array_file_ask(const kiln_array_file *wanted);
/* The texts of `wanted` are borrowed from what this returns. */
GVariant *kiln_array_file_read_request(const void *request, size_t length, kiln_array_file *wanted);
