/* What others say of the kernel: the compiler, Check, its own printf, and the driver. The log
 * follows the run or the background build, whichever came last.
 *
 * Signal: "changed", whenever a getter may differ. */
#pragma once

#include "gui/model/builder.h"
#include "gui/model/outcome.h"

#include <adwaita.h>

#define KILN_TYPE_MESSAGES_PAGE (kiln_messages_page_get_type())
G_DECLARE_FINAL_TYPE(KilnMessagesPage, kiln_messages_page, KILN, MESSAGES_PAGE, AdwBin)

void kiln_messages_page_attach(KilnMessagesPage *self, KilnDocument *document,
                               KilnBuilder *builder);
void kiln_messages_page_show_run(KilnMessagesPage *self, KilnOutcome *run);
/* NULL for none. */
void kiln_messages_page_show_check(KilnMessagesPage *self, KilnOutcome *check);
KilnOutcome *kiln_messages_page_get_check(KilnMessagesPage *self);

/* "log", "findings", "printed" or "code". False for any other name. */
bool kiln_messages_page_choose(KilnMessagesPage *self, const char *part);
bool kiln_messages_page_has_chosen(KilnMessagesPage *self, const char *part);
/* What the chosen part is about. NULL for the background build, or nothing. */
KilnOutcome *kiln_messages_page_get_subject(KilnMessagesPage *self);
bool kiln_messages_page_needs_attention(KilnMessagesPage *self);

char *kiln_messages_page_dup_text(KilnMessagesPage *self);
