#include "gui/inside/trail.h"

#include "gui/inside/landmarks.h"
#include "gui/model/signal.h"
#include "workbench/inside/words.h"

struct _KilnTrail {
    GObject parent;
    KilnInspector *inspector;
    GArray *visits;
    char *reason;
    char *fault_file; /* or NULL */
    size_t fault_line;
    kiln_label expected; /* in `component`; or empty */
    size_t component;
    const kiln_writer *writer; /* that is being followed, or NULL; both lie in a visit's trace */
    const kiln_traced_access *read;
};

G_DEFINE_FINAL_TYPE(KilnTrail, kiln_trail, G_TYPE_OBJECT)

static guint moved_signal, refused_signal;

const KilnVisit *kiln_trail_get_first(KilnTrail *self)
{
    return self->visits->len ? &g_array_index(self->visits, KilnVisit, 0) : NULL;
}

KilnVisit *kiln_trail_get_last(KilnTrail *self)
{
    return self->visits->len ? &g_array_index(self->visits, KilnVisit, self->visits->len - 1)
                             : NULL;
}

static void visit(KilnTrail *self, KilnOutcome *outcome, size_t landmark, size_t goal)
{
    const KilnVisit next = {g_object_ref(outcome), MAX(landmark, 1) - 1, goal};
    g_array_append_val(self->visits, next);
    g_signal_emit(self, moved_signal, 0);
}

/* 1 + the step of `trace` that is nearest to where another work-item was. */
static size_t find_same_moment(const kiln_trace *trace, const KilnVisit *other)
{
    const kiln_trace_step *there = &kiln_outcome_get_trace(other->outcome)->steps[other->step];
    size_t nearest = 0;
    for (size_t i = 0; i < trace->step_count && trace->steps[i].barriers <= there->barriers; i++) {
        const kiln_trace_step *step = &trace->steps[i];
        const bool is_alike = step->barriers == there->barriers && step->line == there->line;
        if (is_alike && i >= other->step)
            return i + 1;
        if (is_alike || nearest == 0 || trace->steps[nearest - 1].barriers < there->barriers)
            nearest = i + 1;
    }
    return nearest;
}

static void on_recorded(KilnTrail *self, KilnOutcome *outcome)
{
    const KilnVisit *last = kiln_trail_get_last(self);
    const kiln_trace *trace = kiln_outcome_get_trace(outcome);
    if (!trace) {
        if (!last)
            return;
        g_signal_emit(self, refused_signal, 0, outcome);
        kiln_inspector_reset(self->inspector, last->outcome);
    } else if (!last) {
        const size_t fault = kiln_trace_find_fault(trace, self->fault_file, self->fault_line);
        visit(self, outcome, trace->writing_step ? trace->writing_step : fault,
              trace->writing_step);
    } else if (self->writer) {
        const size_t write = kiln_trace_find_write(trace, self->writer, self->read, SIZE_MAX);
        visit(self, outcome, write, write);
    } else {
        visit(self, outcome, find_same_moment(trace, last), 0);
    }
}

static bool is_same_item(const kiln_work_item *a, const kiln_work_item *b)
{
    return a->step == b->step && a->launch == b->launch &&
           memcmp(a->item, b->item, sizeof a->item) == 0;
}

void kiln_trail_follow(KilnTrail *self, const kiln_writer *writer, const kiln_traced_access *read)
{
    const KilnVisit last = *kiln_trail_get_last(self);
    const kiln_trace *trace = kiln_outcome_get_trace(last.outcome);
    const size_t write =
        is_same_item(&writer->who, &trace->who)
            ? kiln_trace_find_write(trace, writer, read, read ? last.step : SIZE_MAX)
            : 0;
    self->writer = writer;
    self->read = read;
    if (write) {
        kiln_inspector_stop(self->inspector);
        visit(self, last.outcome, write, last.goal);
    } else {
        kiln_inspector_trace_other(self->inspector, &writer->who);
    }
}

void kiln_trail_switch(KilnTrail *self, const kiln_work_item *who)
{
    self->writer = NULL;
    kiln_inspector_trace_other(self->inspector, who);
}

bool kiln_trail_can_go_back(KilnTrail *self)
{
    return self->visits->len > 1;
}

void kiln_trail_go_back(KilnTrail *self)
{
    if (!kiln_trail_can_go_back(self))
        return;
    g_array_set_size(self->visits, self->visits->len - 1);
    g_signal_emit(self, moved_signal, 0);
    kiln_inspector_reset(self->inspector, kiln_trail_get_last(self)->outcome);
}

void kiln_trail_begin(KilnTrail *self, const char *reason, const kiln_diagnostic *finding)
{
    g_array_set_size(self->visits, 0);
    g_free(self->reason);
    g_free(self->fault_file);
    self->reason = g_strdup(reason);
    self->fault_file = finding ? g_strdup(finding->file) : NULL;
    self->fault_line = finding ? finding->line : 0;
    self->expected = (kiln_label){""};
    kiln_inspector_reset(self->inspector, NULL);
}

void kiln_trail_expect(KilnTrail *self, size_t component, const char *value)
{
    g_strlcpy(self->expected.text, value, sizeof self->expected.text);
    self->component = component;
}

char *kiln_trail_dup_disagreement(KilnTrail *self)
{
    return kiln_trace_describe_disagreement(
        kiln_outcome_get_trace(kiln_trail_get_first(self)->outcome), self->component,
        self->expected.text);
}

const char *kiln_trail_get_reason(KilnTrail *self)
{
    return self->reason;
}

KilnInspector *kiln_trail_get_inspector(KilnTrail *self)
{
    return self->inspector;
}

KilnTrail *kiln_trail_new(void)
{
    return g_object_new(KILN_TYPE_TRAIL, NULL);
}

static void finalize(GObject *object)
{
    KilnTrail *self = KILN_TRAIL(object);
    g_object_unref(self->inspector);
    g_array_unref(self->visits);
    g_free(self->reason);
    g_free(self->fault_file);
    G_OBJECT_CLASS(kiln_trail_parent_class)->finalize(object);
}

static void kiln_trail_class_init(KilnTrailClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    moved_signal = kiln_signal_new("moved", class, G_TYPE_NONE);
    refused_signal = kiln_signal_new("refused", class, KILN_TYPE_OUTCOME);
}

static void clear_visit(void *data)
{
    g_object_unref(((KilnVisit *)data)->outcome);
}

static void kiln_trail_init(KilnTrail *self)
{
    self->inspector = kiln_inspector_new();
    self->visits = g_array_new(FALSE, FALSE, sizeof(KilnVisit));
    g_array_set_clear_func(self->visits, clear_visit);
    kiln_listen(self->inspector, "recorded", on_recorded, self);
}
