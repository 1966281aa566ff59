/* Writing users' files. It is all or nothing: until the last moment the new file has no name, so a
 * failure, a stop or a kill leaves the earlier one whole and no other. Links and permissions are
 * kept. */
#pragma once

#include <glib.h>
#include <kiln/error.h>

typedef struct kiln_new_file kiln_new_file;

kiln_new_file *kiln_new_file_open(const char *path, kiln_error *error);
/* A failure is remembered for the next call. */
void kiln_new_file_append(kiln_new_file *file, const void *data, size_t size);
/* The slow part of finishing, and then the instant one. */
bool kiln_new_file_flush(kiln_new_file *file, kiln_error *error);
bool kiln_new_file_commit(kiln_new_file *file, kiln_error *error);
void kiln_new_file_free(kiln_new_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_new_file, kiln_new_file_free)

/* All of those. */
bool kiln_file_replace(const char *path, const void *data, size_t size, kiln_error *error);

/* Whether that would succeed now. It is for refusing before long work, and writes nothing. */
bool kiln_file_check_writable(const char *path, kiln_error *error);

/* Whether `path` ends in `extension`, such as ".csv", in either case. */
bool kiln_file_has_extension(const char *path, const char *extension);

/* The absolute path, without links, of the file that is there or that writing would make. */
char *kiln_file_resolve(const char *path);
/* The rest of such a path after `folder`; NULL when it lies elsewhere. */
const char *kiln_file_within(const char *resolved, const char *folder);
