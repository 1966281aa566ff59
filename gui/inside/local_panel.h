/* The picture of a work-group's local memory, one array at a time. */
#pragma once

#include "workbench/inside/trace.h"

#include <adwaita.h>

#define KILN_TYPE_LOCAL_PANEL (kiln_local_panel_get_type())
G_DECLARE_FINAL_TYPE(KilnLocalPanel, kiln_local_panel, KILN, LOCAL_PANEL, AdwBin)

/* `trace` must last until the next call. The panel is hidden unless that has local arrays. */
void kiln_local_panel_show(KilnLocalPanel *self, const kiln_trace *trace, size_t step);
/* As the last barrier up to that step left it. The last step shows how the kernel left it. */
void kiln_local_panel_go_to(KilnLocalPanel *self, size_t step);
