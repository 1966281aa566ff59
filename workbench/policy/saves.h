/* An experiment's "save" keys. A file may come from anyone, so where it may write is limited. */
#pragma once

#include "workbench/client/client.h"

/* kiln_run_forgivingly(), and then each save, which the result's message names. A target that will
 * not do is refused first. After a stop nothing is written.
 *
 * `asked` holds the saves that the user typed or agreed to, or is NULL. Any other that would
 * replace a file which it has no claim to is refused with KILN_CAUSE_SAVE_NEEDS_CONSENT. */
kiln_result *kiln_run_and_save(kiln_client *client, const kiln_experiment *experiment,
                               const kiln_experiment *asked, const kiln_watch *watch,
                               kiln_ticket *ticket);
