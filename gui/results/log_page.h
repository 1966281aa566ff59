/* A result's diagnostics as rows that lead to their lines, beside the compiler's whole log. */
#pragma once

#include <adwaita.h>
#include <kiln/result.h>

#define KILN_TYPE_LOG_PAGE (kiln_log_page_get_type())
G_DECLARE_FINAL_TYPE(KilnLogPage, kiln_log_page, KILN, LOG_PAGE, AdwBin)

/* `result` may be NULL. Rows about `source_name` activate "win.go-to". */
void kiln_log_page_show(KilnLogPage *self, const kiln_result *result, const char *source_name);
/* The same for a check, whose findings take the whole page, and offer "win.trace-finding". */
void kiln_log_page_show_findings(KilnLogPage *self, const kiln_result *check,
                                 const char *source_name);
char *kiln_log_page_dup_text(KilnLogPage *self);
