/* The window's actions that take work away: "export-report" for the selected runs or the check in
 * view, "export-all", "export-csv", "export-program" and "copy-command". Files are written on the
 * runner's lane. */
#pragma once

#include "gui/results/results.h"

#define KILN_TYPE_EXPORT_ACTIONS (kiln_export_actions_get_type())
G_DECLARE_FINAL_TYPE(KilnExportActions, kiln_export_actions, KILN, EXPORT_ACTIONS, GObject)

/* The window owns the result. */
KilnExportActions *kiln_export_actions_new(GtkApplicationWindow *window, KilnDocument *document,
                                           KilnRunner *runner, KilnResults *results);
