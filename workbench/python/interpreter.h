/* The Python process that runs host.py, and the messages that pass to and from it. It is in the
 * worker's process group, so it ends with the worker. */
#pragma once

#include "workbench/cleanup.h"

typedef struct kiln_interpreter kiln_interpreter;

/* KILN_PYTHON, or else python3. */
kiln_interpreter *kiln_interpreter_start(kiln_error *error);
void kiln_interpreter_end(kiln_interpreter *self);

typedef struct {
    char kind[16];
    char *bytes; /* pages, followed by a zero byte */
    size_t size;
} kiln_python_message;

void kiln_python_message_clear(kiln_python_message *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_python_message, kiln_python_message_clear)

/* If Python has ended, the next receive says so. */
void kiln_interpreter_send(kiln_interpreter *self, const char *kind, const void *bytes,
                           size_t size);
bool kiln_interpreter_receive(kiln_interpreter *self, kiln_python_message *message,
                              kiln_error *error);
