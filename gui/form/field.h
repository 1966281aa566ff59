/* One setting of the form. Under its entry it says why a value is bad, or why Kiln guessed one. */
#pragma once

#include "gui/form/layout.h"
#include "gui/model/document.h"

#include <adwaita.h>

#define KILN_TYPE_FIELD (kiln_field_get_type())
G_DECLARE_FINAL_TYPE(KilnField, kiln_field, KILN, FORM_FIELD, AdwBin)

/* The widget's name is its address. */
KilnField *kiln_field_new(KilnDocument *document, const char *address);

/* Takes the document's value in place of what was typed. */
void kiln_field_reload(KilnField *self);

/* What Kiln has to say about the settings. Each may be NULL. */
typedef struct {
    const kiln_result *guesser; /* the document's latest build, or its run, which may know better */
    const kiln_result *build;   /* of the document as it now is */
    const kiln_result *refusal; /* a run of the same, for a fault that no build can find */
    const kiln_result *with_inputs; /* a run of the same, which called the inputs' function */
    const char *undecided;          /* the setting that an inconclusive run names */
} KilnFieldNews;

void kiln_field_update(KilnField *self, const KilnFieldSpec *spec, const KilnFieldNews *news);

/* False for a dropped file that is not meant for this field. */
bool kiln_field_take_file(KilnField *self, const char *path);

/* And scrolls to it, once it has its place. */
void kiln_field_focus(KilnField *self);

bool kiln_field_is_empty(KilnField *self);
/* As bad, or as the one to decide. */
bool kiln_field_is_flagged(KilnField *self);
