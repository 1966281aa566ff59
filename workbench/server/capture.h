/* Catching what drivers write to the worker's standard output (a kernel's printf) and standard
 * error (the checker's reports). Neither has a limit of its own. */
#pragma once

#include <stddef.h>

typedef struct kiln_capture kiln_capture;

/* NULL when there are no descriptors to spare. */
kiln_capture *kiln_capture_begin(int descriptor, size_t most_bytes);
/* Puts the descriptor back, frees the capture and returns the text. `dropped` gets how many bytes
 * came after the limit. */
char *kiln_capture_end(kiln_capture *capture, size_t *dropped);
