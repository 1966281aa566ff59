/* A sample's source holds many kernels. This scrolls to the one that the chosen variant runs. */
#pragma once

#include "gui/model/builder.h"

/* It lasts as long as the view. */
void kiln_follow_variant(GtkTextView *view, KilnDocument *document, KilnBuilder *builder);

/* Puts the cursor on the line that defines `kernel`, in a source written in any style. */
void kiln_go_to_kernel(GtkTextView *view, const char *kernel);
