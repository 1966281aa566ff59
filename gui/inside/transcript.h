/* A profile or a trace as text for the clipboard, with tabs between cells. */
#pragma once

#include <kiln/result.h>

/* Its message, if it is neither. */
char *kiln_transcript_of(const kiln_result *result);
