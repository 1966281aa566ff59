/* The files that a setting can name, and how a chosen one is written into its field. */
#pragma once

#include "gui/dialogs.h"
#include "model/key_table.h"

typedef struct {
    KilnFileQuestion question;
    const char *prefix; /* before the path */
    bool is_list;       /* a path joins those that are there */
} KilnFileOffer;

/* NULL for a key that names none. */
const KilnFileOffer *kiln_file_offer_for(kiln_key key);

/* Whether a file that is dropped on the field is meant for it, rather than for opening. */
bool kiln_file_offer_takes(const KilnFileOffer *offer, const char *path);

/* The field's text after choosing `path`, where it was `text`. */
char *kiln_file_offer_compose(const KilnFileOffer *offer, const char *text, const char *path);
