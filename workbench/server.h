/* Answering a front end's requests, inside the worker. */
#pragma once

#include <glib.h>

/* Returns when the requests end or make no sense. */
void kiln_serve(int requests, int replies);

/* Waits for a file that is being written, and lets no other start: the worker is about to end. */
void kiln_server_await_saves(void);
