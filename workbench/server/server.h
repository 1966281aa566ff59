/* Answering a front end's requests, inside the worker. */
#pragma once

#include <glib.h>

/* Returns when the requests end or make no sense. */
void kiln_serve(int requests, int replies);
