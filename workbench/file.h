/* Writing users' files. */
#pragma once

#include <kiln/error.h>

#include <stddef.h>

/* All or nothing: after a failure the earlier file is whole. Links and permissions are kept. */
bool kiln_file_replace(const char *path, const void *data, size_t size, kiln_error *error);

/* Whether that would succeed now. It is for refusing before long work, and writes nothing. */
bool kiln_file_check_writable(const char *path, kiln_error *error);

/* Whether `path` ends in `extension`, such as ".csv", in either case. */
bool kiln_file_has_extension(const char *path, const char *extension);
