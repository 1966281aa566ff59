/* Ties the editor's margin to Inside, both ways. It has the values of the trace that is in sight,
 * or else the profile's costs, and either only while they belong to the editor's text. */
#pragma once

#include "gui/editor/margin.h"
#include "gui/inside/profile_view.h"
#include "gui/inside/trace_view.h"

#define KILN_TYPE_ANNOTATOR (kiln_annotator_get_type())
G_DECLARE_FINAL_TYPE(KilnAnnotator, kiln_annotator, KILN, ANNOTATOR, GObject)

/* All of these must outlive the annotator. */
typedef struct {
    KilnDocument *document;
    KilnBuilder *builder;
    KilnMargin *margin;
    KilnInspector *profiler;
    KilnProfileView *profile_view;
    KilnTrail *trail;
    KilnTraceView *trace_view;
} KilnAnnotated;

KilnAnnotator *kiln_annotator_new(KilnAnnotated parts);

/* NULL unless it has costs, and is of the document as it now is. */
KilnOutcome *kiln_annotator_get_profile(KilnAnnotator *self);
