/* The worker's end of its pipes. */
#pragma once

#include "workbench/protocol/message.h"

#include <kiln/result.h>

typedef struct {
    int requests;
    int replies;
    GString *incoming;
} kiln_pipes;

/* Exchanges versions. False when the front end speaks another protocol. */
bool kiln_pipes_greet(kiln_pipes *pipes);

/* False when the requests end or make no sense. */
bool kiln_pipes_receive(kiln_pipes *pipes, kiln_message *message);

void kiln_pipes_send(const kiln_pipes *pipes, kiln_message_kind kind, size_t number,
                     const void *data, size_t length);
void kiln_pipes_send_result(const kiln_pipes *pipes, kiln_message_kind kind,
                            const kiln_result *result);
void kiln_pipes_send_failure(const kiln_pipes *pipes, const kiln_error *error);
/* For the front end to write. */
void kiln_pipes_send_file(const kiln_pipes *pipes, const char *name, GBytes *bytes);

/* A kiln_bundle_fetch_fn. */
void *kiln_pipes_fetch(const char *path, size_t *size, void *pipes, kiln_error *error);
