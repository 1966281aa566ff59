/* A strict check of JSON's grammar, for text on its way to JSON-GLib. Version 1.6 of that leaks
 * on some malformed text, and recurses until the stack ends. */
#pragma once

#include <stdbool.h>

/* One value in UTF-8, nested no deeper than any of Kiln's documents need. */
bool kiln_json_is_well_formed(const char *text);
