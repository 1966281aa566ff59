/* The order in which to run work-groups, so as to meet the writer of one element early. Most
 * kernels' work-groups write like their neighbours, only shifted, so a few of them tell which it
 * is. Failing that, it bisects. In the end it offers every work-group, each once. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct kiln_hunt kiln_hunt;

/* `guess` is the work-group to try first, or NULL. */
kiln_hunt *kiln_hunt_new(const size_t groups[3], size_t element, const size_t guess[3]);
void kiln_hunt_free(kiln_hunt *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_hunt, kiln_hunt_free)

bool kiln_hunt_next(kiln_hunt *self, size_t group[3]);
/* The last work-group that was offered wrote this element of the array. */
void kiln_hunt_note(kiln_hunt *self, size_t element);
