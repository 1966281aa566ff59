/* Pages through a run's arrays. They stay in the worker, and only the rows shown are
 * fetched, so any index of any array is as near as the first. */
#pragma once

#include "gui/model/document.h"
#include "gui/model/runner.h"

#include <adwaita.h>

#define KILN_TYPE_OUTPUT_PAGE (kiln_output_page_get_type())
G_DECLARE_FINAL_TYPE(KilnOutputPage, kiln_output_page, KILN, OUTPUT_PAGE, AdwBin)

/* The document's "every" key is the stride. */
void kiln_output_page_attach(KilnOutputPage *self, KilnDocument *document, KilnRunner *runner);
void kiln_output_page_show(KilnOutputPage *self, KilnOutcome *outcome);
char *kiln_output_page_dup_text(KilnOutputPage *self);
