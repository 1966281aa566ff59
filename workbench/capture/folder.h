/* The folder that a capture goes into. */
#pragma once

#include "workbench/layer/ledger.h"

#include <kiln/error.h>

/* Makes it, and the ledger's spool in it. An earlier capture may have been edited, so it is renamed
 * to *earlier, for the caller to free. A folder with anything else in it is refused. */
bool kiln_capture_folder_open(const char *folder, kiln_ledger *ledger, char **earlier,
                              kiln_error *error);
/* For a program that could not start. `earlier` may be NULL. */
void kiln_capture_folder_undo(const char *folder, const char *earlier);

/* With all that is in it. Links are not followed. */
void kiln_folder_remove(const char *folder);
