/* What the window needs of a capture's folder, besides its summary. */
#pragma once

#include <stdbool.h>

/* Where a program that the window started writes its output. */
#define KILN_CAPTURE_OUTPUT "output.txt"

/* Whether `target` is a capture's folder or its summary. */
bool kiln_capture_is_named_by(const char *target);
/* That folder, as an absolute path. */
char *kiln_capture_dup_folder(const char *target);

/* The end of the program's output, as valid UTF-8; NULL without any. */
char *kiln_capture_dup_output(const char *folder);
