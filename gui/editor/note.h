/* What stands beside one line in the editor's margin. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* The width of a bar, with the gap after it. */
#define KILN_BAR_CHARACTERS 8

typedef struct {
    size_t line;
    double share; /* of a full bar; NaN for no bar */
    char *text;
    char *tip;
    bool stands_out;
} KilnNote;

/* Of KilnNote, whose texts it frees. */
GArray *kiln_notes_new(void);

/* In the font and the colours of `widget`, cut to `width`. It moves the snapshot's origin. */
void kiln_note_draw(const KilnNote *note, GtkWidget *widget, int width, GtkSnapshot *snapshot);
int kiln_character_width(GtkWidget *widget);
