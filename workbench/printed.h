/* A kernel's printf goes to its process's standard output, without limit. In the worker that leads
 * nowhere, except while a capture is on. */
#pragma once

typedef struct kiln_capture kiln_capture;

/* Points standard output at /dev/null. */
void kiln_capture_silence(void);

/* NULL when there are no descriptors to spare. */
kiln_capture *kiln_capture_begin(void);
/* Frees the capture, and returns the text, cut at KILN_MAX_PRINTED_BYTES. */
char *kiln_capture_end(kiln_capture *capture);
