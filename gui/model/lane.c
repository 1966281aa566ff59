#include "gui/model/lane.h"

struct KilnLane {
    GThreadPool *thread;
    kiln_client *client;
    GCancellable *cancellable;
};

typedef struct {
    const KilnJobType *type;
    GWeakRef owner;
    GCancellable *cancellable;
    void *job;
} Envelope;

/* Sources of one priority run in order, so a report never outlives its envelope. */
typedef struct {
    Envelope *envelope;
    kiln_stage stage;
    double fraction;
} Report;

static gboolean deliver_progress(void *data)
{
    const Report *report = data;
    g_autoptr(GObject) owner = g_weak_ref_get(&report->envelope->owner);
    if (owner)
        report->envelope->type->progress(owner, report->stage, report->fraction);
    return G_SOURCE_REMOVE;
}

static void post_progress(kiln_stage stage, double fraction, void *envelope)
{
    const Report report = {envelope, stage, fraction};
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_progress, g_memdup2(&report, sizeof report),
                    g_free);
}

static gboolean deliver_job(void *data)
{
    g_autofree Envelope *envelope = data;
    g_autoptr(GObject) owner = g_weak_ref_get(&envelope->owner);
    if (owner)
        envelope->type->finish(owner, envelope->job);
    envelope->type->clear(envelope->job);
    g_free(envelope->job);
    g_weak_ref_clear(&envelope->owner);
    g_object_unref(envelope->cancellable);
    return G_SOURCE_REMOVE;
}

static void work(void *data, void *client)
{
    Envelope *envelope = data;
    const kiln_watch watch = {envelope->cancellable,
                              envelope->type->progress ? post_progress : NULL, envelope};
    envelope->type->work(envelope->job, client, &watch);
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_job, envelope, NULL);
}

KilnLane *kiln_lane_new(void)
{
    KilnLane *lane = g_new(KilnLane, 1);
    lane->client = kiln_client_new();
    lane->cancellable = g_cancellable_new();
    lane->thread = g_thread_pool_new(work, lane->client, 1, TRUE, NULL);
    return lane;
}

void kiln_lane_free(KilnLane *lane)
{
    g_cancellable_cancel(lane->cancellable);
    g_thread_pool_free(lane->thread, FALSE, TRUE);
    kiln_client_free(lane->client);
    g_object_unref(lane->cancellable);
    g_free(lane);
}

void kiln_lane_push(KilnLane *lane, const KilnJobType *type, void *owner, void *job)
{
    Envelope *envelope = g_new(Envelope, 1);
    *envelope = (Envelope){type, .cancellable = g_object_ref(lane->cancellable), .job = job};
    g_weak_ref_init(&envelope->owner, owner);
    g_thread_pool_push(lane->thread, envelope, NULL);
}

void kiln_lane_cancel(KilnLane *lane)
{
    g_cancellable_cancel(lane->cancellable);
    g_object_unref(lane->cancellable);
    lane->cancellable = g_cancellable_new();
}
