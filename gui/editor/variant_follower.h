/* A sample's source holds many kernels. This scrolls to the one that the chosen variant runs. */
#pragma once

#include "gui/model/builder.h"

/* It lasts as long as the view. */
void kiln_follow_variant(GtkTextView *view, KilnDocument *document, KilnBuilder *builder);
