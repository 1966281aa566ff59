#include "workbench/job/roster.h"

#include "base/error.h"
#include "workbench/tunnel/descriptors.h"

static void make_room(kiln_crew_terms *terms)
{
    const size_t wanted = terms->most;
    terms->most = kiln_make_room_for_workers(wanted);
    if (terms->most < wanted && terms->tell)
        terms->tell("Going on with fewer workers. “ulimit -Hn” allows too few open files.",
                    terms->user_data);
}

kiln_crew *kiln_crew_new(const kiln_crew_terms *terms)
{
    kiln_crew *crew = g_new(kiln_crew, 1);
    *crew = (kiln_crew){*terms, .members = g_ptr_array_new_with_free_func(g_free),
                        .recruiting = g_cancellable_new(),
                        .sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                       (GDestroyNotify)kiln_site_free),
                        .told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    make_room(&crew->terms);
    g_hash_table_insert(crew->sites, g_strdup(""), kiln_site_new());
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->changed);
    return crew;
}

void kiln_crew_free(kiln_crew *crew)
{
    kiln_crew_dismiss_all_but(crew, NULL);
    g_ptr_array_unref(crew->members);
    g_object_unref(crew->recruiting);
    g_hash_table_unref(crew->sites);
    g_hash_table_unref(crew->told);
    g_free(crew->kind);
    g_cond_clear(&crew->changed);
    g_mutex_clear(&crew->lock);
    g_free(crew);
}

size_t kiln_crew_count(const kiln_crew *crew, kiln_member_state state)
{
    size_t count = 0;
    for (guint i = 0; i < crew->members->len; i++)
        count += ((const kiln_crew_member *)crew->members->pdata[i])->state == state;
    return count;
}

static bool has_anyone(const kiln_crew *crew)
{
    return kiln_crew_count(crew, KILN_MEMBER_IDLE) + kiln_crew_count(crew, KILN_MEMBER_BUSY) > 0;
}

static double advance_clock(kiln_crew *crew)
{
    const gint64 now = g_get_monotonic_time();
    if (has_anyone(crew))
        crew->seconds += (double)(now - crew->counted_at) / G_USEC_PER_SEC;
    crew->counted_at = now;
    return crew->seconds;
}

void kiln_member_set_state(kiln_crew_member *member, kiln_member_state state)
{
    advance_clock(member->crew);
    member->state = state;
    g_cond_broadcast(&member->crew->changed);
}

double kiln_crew_seconds(kiln_crew *crew)
{
    KILN_HOLD(&crew->lock);
    return advance_clock(crew);
}

bool kiln_crew_is_awaited(kiln_crew *crew, kiln_stage *stage)
{
    KILN_HOLD(&crew->lock);
    *stage = KILN_STAGE_START; /* which comes before those on the way to a machine */
    for (guint i = 0; i < crew->members->len; i++) {
        const kiln_crew_member *member = crew->members->pdata[i];
        const kiln_stage reached = (kiln_stage)g_atomic_int_get(&member->stage);
        if (member->state == KILN_MEMBER_ARRIVING && reached > *stage)
            *stage = reached;
    }
    return !has_anyone(crew) && kiln_crew_count(crew, KILN_MEMBER_ARRIVING) > 0;
}

static void notice_losses(const kiln_crew *crew)
{
    for (guint i = 0; i < crew->members->len; i++) {
        kiln_crew_member *member = crew->members->pdata[i];
        if (member->state == KILN_MEMBER_IDLE && kiln_hand_is_cut_off(&member->hand))
            kiln_member_set_state(member, KILN_MEMBER_AWAY);
    }
}

/* One whose process is alive has built programs already. */
static int readiness(const kiln_crew_member *member)
{
    if (member->state == KILN_MEMBER_IDLE)
        return kiln_client_worker_id(member->hand.client) ? 3 : 2;
    return member->state != KILN_MEMBER_DISMISSED;
}

static kiln_crew_member *readiest(const kiln_crew *crew)
{
    kiln_crew_member *best = NULL;
    for (guint i = 0; i < crew->members->len; i++)
        if (readiness(crew->members->pdata[i]) > (best ? readiness(best) : 0))
            best = crew->members->pdata[i];
    return best;
}

void kiln_crew_narrow(kiln_crew *crew)
{
    g_mutex_lock(&crew->lock);
    notice_losses(crew);
    const kiln_crew_member *kept = readiest(crew);
    crew->terms.most = 1;
    g_mutex_unlock(&crew->lock);
    kiln_crew_dismiss_all_but(crew, kept);
}

static void record_failure(kiln_crew *crew, const kiln_error *error)
{
    if (g_atomic_int_get(&crew->has_failed))
        return;
    kiln_error_set(&crew->failure, KILN_NO_DEVICE, "%s", error->message);
    kiln_error_blame(&crew->failure, KILN_ON, NULL);
    g_atomic_int_set(&crew->has_failed, true);
}

void kiln_crew_fail(kiln_crew *crew, const kiln_error *error)
{
    KILN_HOLD(&crew->lock);
    record_failure(crew, error);
}

const kiln_error *kiln_crew_failure(kiln_crew *crew)
{
    return g_atomic_int_get(&crew->has_failed) ? &crew->failure : NULL;
}

/* A wait for its turn must not make its Slurm job look idle. */
static void set_busy(kiln_crew_member *member, bool is_busy)
{
    if (member->hand.connection)
        kiln_connection_hold(member->hand.connection, is_busy);
    kiln_member_set_state(member, is_busy ? KILN_MEMBER_BUSY : KILN_MEMBER_IDLE);
}

static kiln_hand *serve(kiln_crew *crew, const kiln_waiter *waiter)
{
    const bool is_next = g_queue_peek_head(&crew->waiters) == waiter;
    if (is_next)
        notice_losses(crew);
    if (!kiln_crew_recruit(crew))
        record_failure(crew, &crew->refusal);
    kiln_crew_member *member = is_next ? readiest(crew) : NULL;
    if (!member || member->state != KILN_MEMBER_IDLE)
        return NULL;
    set_busy(member, true);
    return &member->hand;
}

static int compare_ranks(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return ((const kiln_waiter *)a)->rank < ((const kiln_waiter *)b)->rank ? -1 : 1;
}

kiln_hand *kiln_crew_take(kiln_crew *crew, const kiln_waiter *waiter)
{
    KILN_HOLD(&crew->lock);
    g_queue_insert_sorted(&crew->waiters, (void *)waiter, compare_ranks, NULL);
    kiln_hand *hand = serve(crew, waiter);
    while (!hand && !g_atomic_int_get(&crew->has_failed) &&
           kiln_waiter_pause(waiter, &crew->changed, &crew->lock))
        hand = serve(crew, waiter);
    g_queue_remove(&crew->waiters, waiter);
    return hand;
}

void kiln_crew_give_back(kiln_hand *hand)
{
    kiln_crew_member *member = (kiln_crew_member *)hand;
    KILN_HOLD(&member->crew->lock);
    set_busy(member, false);
    notice_losses(member->crew);
}

kiln_site *kiln_crew_site(kiln_crew *crew, const kiln_hand *hand)
{
    KILN_HOLD(&crew->lock);
    return g_hash_table_lookup(crew->sites, hand ? hand->site : "");
}

bool kiln_crew_has_neighbour(const kiln_hand *hand)
{
    const kiln_crew_member *member = (const kiln_crew_member *)hand;
    KILN_HOLD(&member->crew->lock);
    for (guint i = 0; i < member->crew->members->len; i++) {
        const kiln_crew_member *other = member->crew->members->pdata[i];
        if (other != member && other->state == KILN_MEMBER_BUSY && other->site == member->site)
            return true;
    }
    return false;
}
