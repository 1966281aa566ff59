#include "gui/inside/annotator.h"

#include "gui/inside/notes.h"
#include "gui/model/signal.h"
#include "gui/model/standing.h"

/* In characters. It stays the same from step to step, and so does the code's place. */
static const int width_of_values = 34;

struct _KilnAnnotator {
    GObject parent;
    KilnAnnotated parts;
};

G_DEFINE_FINAL_TYPE(KilnAnnotator, kiln_annotator, G_TYPE_OBJECT)

static KilnStanding standing_of(KilnAnnotator *self, KilnOutcome *outcome)
{
    return kiln_standing_of(outcome, self->parts.document, self->parts.builder);
}

KilnOutcome *kiln_annotator_get_profile(KilnAnnotator *self)
{
    KilnOutcome *profile = kiln_inspector_get_outcome(self->parts.profiler);
    return kiln_outcome_get_costs(profile) && standing_of(self, profile) == KILN_STANDING_CURRENT
               ? profile
               : NULL;
}

/* NULL unless it is in sight, and its lines are the editor's. */
static const KilnVisit *find_visit(KilnAnnotator *self)
{
    const KilnVisit *visit = kiln_trail_get_last(self->parts.trail);
    return visit && gtk_widget_get_mapped(GTK_WIDGET(self->parts.trace_view)) &&
                   standing_of(self, visit->outcome) < KILN_STANDING_OTHER_TEXT
               ? visit
               : NULL;
}

static void show_step(KilnMargin *margin, const KilnVisit *visit, const char *file)
{
    const kiln_trace *trace = kiln_outcome_get_trace(visit->outcome);
    const kiln_trace_step *step = &trace->steps[visit->step];
    kiln_margin_show(margin, kiln_notes_of_trace(trace, visit->step, file), width_of_values);
    kiln_margin_mark(margin, g_str_equal(step->file, file) ? step->line : 0);
}

static void show_costs(KilnAnnotator *self, const char *file)
{
    KilnProfileView *view = self->parts.profile_view;
    const kiln_costs *costs = kiln_outcome_get_costs(kiln_annotator_get_profile(self));
    const bool has_picture = costs && gtk_widget_get_mapped(GTK_WIDGET(view));
    GArray *notes = costs ? kiln_notes_of_costs(costs, file) : NULL;
    kiln_margin_show(self->parts.margin, notes, notes ? kiln_notes_measure(notes) : 0);
    kiln_margin_mark(self->parts.margin, has_picture ? kiln_profile_view_get_line(view, file) : 0);
}

static void annotate(KilnAnnotator *self)
{
    g_autofree char *file = kiln_document_dup_source_name(self->parts.document);
    const KilnVisit *visit = find_visit(self);
    if (visit)
        show_step(self->parts.margin, visit, file);
    else
        show_costs(self, file);
}

static void on_line_entered(KilnAnnotator *self, guint line)
{
    g_autofree char *file = kiln_document_dup_source_name(self->parts.document);
    if (kiln_annotator_get_profile(self))
        kiln_profile_view_choose_line(self->parts.profile_view, file, line);
}

static void on_line_clicked(KilnAnnotator *self, guint line)
{
    g_autofree char *file = kiln_document_dup_source_name(self->parts.document);
    if (find_visit(self)) {
        kiln_trace_view_choose_line(self->parts.trace_view, file, line);
        return;
    }
    on_line_entered(self, line);
    gtk_widget_activate_action(GTK_WIDGET(self->parts.margin), "win.show-page", "s", "profile");
}

static void follow_view(KilnAnnotator *self, void *view)
{
    kiln_listen(view, "changed", annotate, self);
    kiln_listen(view, "map", annotate, self);
    kiln_listen(view, "unmap", annotate, self);
}

KilnAnnotator *kiln_annotator_new(KilnAnnotated parts)
{
    KilnAnnotator *self = g_object_new(KILN_TYPE_ANNOTATOR, NULL);
    self->parts = parts;
    follow_view(self, parts.profile_view);
    follow_view(self, parts.trace_view);
    kiln_listen(parts.profiler, "changed", annotate, self);
    kiln_listen(parts.document, "changed", annotate, self);
    kiln_listen(parts.builder, "built", annotate, self);
    kiln_listen(parts.margin, "line-entered", on_line_entered, self);
    kiln_listen(parts.margin, "line-clicked", on_line_clicked, self);
    return self;
}

static void kiln_annotator_class_init(G_GNUC_UNUSED KilnAnnotatorClass *class)
{
}

static void kiln_annotator_init(G_GNUC_UNUSED KilnAnnotator *self)
{
}
