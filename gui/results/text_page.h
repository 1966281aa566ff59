/* Read-only text from a compiler or a kernel. */
#pragma once

#include <adwaita.h>

#define KILN_TYPE_TEXT_PAGE (kiln_text_page_get_type())
G_DECLARE_FINAL_TYPE(KilnTextPage, kiln_text_page, KILN, TEXT_PAGE, AdwBin)

/* `hint` stands in for text that is NULL or empty. Neither need be UTF-8. */
void kiln_text_page_show(KilnTextPage *self, const char *text, const char *hint);
char *kiln_text_page_dup_text(KilnTextPage *self);
