#include "gui/model/outcome.h"

struct _KilnOutcome {
    GObject parent;
    kiln_result *result;
    KilnOrigin origin;
};

G_DEFINE_FINAL_TYPE(KilnOutcome, kiln_outcome, G_TYPE_OBJECT)

KilnOutcome *kiln_outcome_new(kiln_result *result, KilnOrigin origin)
{
    KilnOutcome *self = g_object_new(KILN_TYPE_OUTCOME, NULL);
    self->result = result;
    self->origin = origin;
    return self;
}

const kiln_result *kiln_outcome_get_result(KilnOutcome *self)
{
    return self->result;
}

guint kiln_outcome_get_number(KilnOutcome *self)
{
    return self->origin.number;
}

kiln_ticket kiln_outcome_get_ticket(KilnOutcome *self)
{
    return self->origin.ticket;
}

guint kiln_outcome_get_batch(KilnOutcome *self)
{
    return self->origin.batch;
}

bool kiln_outcome_is_check(KilnOutcome *self)
{
    return self->origin.is_check;
}

const kiln_experiment *kiln_outcome_get_experiment(KilnOutcome *self)
{
    return self->origin.experiment;
}

static void finalize(GObject *object)
{
    kiln_result_free(KILN_OUTCOME(object)->result);
    kiln_experiment_free(KILN_OUTCOME(object)->origin.experiment);
    G_OBJECT_CLASS(kiln_outcome_parent_class)->finalize(object);
}

static void kiln_outcome_class_init(KilnOutcomeClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void kiln_outcome_init(G_GNUC_UNUSED KilnOutcome *self)
{
}
