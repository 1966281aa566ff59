/* A profile: its picture beside its summary, or beside the picture of a second profile.
 *
 * Signal: "changed", whenever a getter may differ. */
#pragma once

#include "gui/inside/rival.h"

#define KILN_TYPE_PROFILE_VIEW (kiln_profile_view_get_type())
G_DECLARE_FINAL_TYPE(KilnProfileView, kiln_profile_view, KILN, PROFILE_VIEW, AdwBin)

/* It shows those of the inspector's outcomes that have costs. */
void kiln_profile_view_attach(KilnProfileView *self, KilnDocument *document, KilnBuilder *builder,
                              KilnRunner *runner, KilnInspector *inspector);
KilnInspector *kiln_profile_view_get_second(KilnProfileView *self);

/* The line that the picture or the chosen finding is about; 0 unless it lies in `file`. */
size_t kiln_profile_view_get_line(KilnProfileView *self, const char *file);
/* A line that touches no array changes nothing. */
void kiln_profile_view_choose_line(KilnProfileView *self, const char *file, size_t line);
