/* A kernel's file as the editor needs it: UTF-8, with plain line ends. */
#pragma once

#include <kiln/error.h>

/* What reading took out, for writing to put back. */
typedef struct {
    bool byte_order_mark;
    bool carriage_returns;
} kiln_text_habits;

/* Text that is not UTF-8 is taken for Latin-1, as in old comments. Release it with g_free(). */
char *kiln_source_file_read(const char *path, kiln_text_habits *habits, kiln_error *error);
/* The same, from a file's contents. */
char *kiln_source_file_decode(const char *bytes, kiln_text_habits *habits);
bool kiln_source_file_write(const char *path, const char *text, kiln_text_habits habits,
                            kiln_error *error);
