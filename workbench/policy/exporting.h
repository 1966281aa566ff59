/* Writing an experiment into a folder as a stand-alone C program. */
#pragma once

#include "workbench/client/client.h"

/* `folder` is absolute. Nothing is launched, and no file that exists is changed. On success the
 * status is KILN_BUILT, and the message names the files and says how to build them. */
kiln_result *kiln_export_into(kiln_client *client, const kiln_experiment *experiment,
                              const char *folder, const kiln_watch *watch);
