/* Bringing a crew's members in and sending them off. Both take time, so each has a thread. */
#include "workbench/job/roster.h"

#include "base/error.h"

static void tell_refusal(kiln_crew *crew)
{
    if (!crew->terms.tell || !*crew->refusal.message ||
        !g_hash_table_add(crew->told, g_strdup(crew->refusal.message)))
        return;
    g_autofree char *news =
        g_strconcat("Going on with fewer workers. ", crew->refusal.message, NULL);
    crew->terms.tell(news, crew->terms.user_data);
}

static void admit(kiln_crew_member *member)
{
    kiln_crew *crew = member->crew;
    if (!g_hash_table_contains(crew->sites, member->hand.site))
        g_hash_table_insert(crew->sites, g_strdup(member->hand.site), kiln_site_new());
    member->site = g_hash_table_lookup(crew->sites, member->hand.site);
    kiln_member_set_state(member, KILN_MEMBER_IDLE);
    tell_refusal(crew);
}

/* While nobody works it is not told, since it may yet be the job's error. */
static void refuse(kiln_crew_member *member, const kiln_error *reason)
{
    kiln_crew *crew = member->crew;
    crew->refusal = *reason;
    kiln_member_set_state(member, KILN_MEMBER_DISMISSED);
    if (kiln_crew_count(crew, KILN_MEMBER_IDLE) + kiln_crew_count(crew, KILN_MEMBER_BUSY) > 0)
        tell_refusal(crew);
}

static bool is_of_crews_kind(const kiln_crew_member *member, kiln_error *error)
{
    kiln_crew *crew = member->crew;
    if (!crew->kind)
        crew->kind = g_strdup(member->hand.kind);
    if (g_str_equal(crew->kind, member->hand.kind))
        return true;
    kiln_error_set(
        error, KILN_NO_DEVICE, "%s has another kind of device: %s, where the first had %s.",
        kiln_connection_facts(member->hand.connection)->node, member->hand.kind, crew->kind);
    kiln_error_blame(error, KILN_ON, NULL);
    return false;
}

static void *dismiss(void *member)
{
    kiln_hand_dismiss(&((kiln_crew_member *)member)->hand);
    return NULL;
}

/* The caller's client outlasts the job, and would keep a node that has no work. */
static void give_up_place(const kiln_crew_member *member)
{
    if (member->hand.connection && kiln_machine_is_slurm(kiln_client_machine(member->hand.client)))
        kiln_connection_hang_up(member->hand.connection);
}

static void note_stage(kiln_stage stage, G_GNUC_UNUSED double fraction, void *member)
{
    g_atomic_int_set(&((kiln_crew_member *)member)->stage, (gint)stage);
}

/* False when it is to be dismissed. */
static bool settle(kiln_crew_member *member, bool has_arrived, kiln_error *error)
{
    kiln_crew *crew = member->crew;
    KILN_HOLD(&crew->lock);
    if (!has_arrived && g_cancellable_is_cancelled(crew->recruiting)) {
        kiln_member_set_state(member, KILN_MEMBER_AWAY);
        return true;
    }
    crew->is_closed |= !has_arrived; /* the next would fare no better */
    if (has_arrived && is_of_crews_kind(member, error))
        admit(member);
    else
        refuse(member, error);
    return member->state != KILN_MEMBER_DISMISSED;
}

static void *bring(void *data)
{
    kiln_crew_member *member = data;
    const kiln_watch watch = {member->crew->recruiting, note_stage, member};
    kiln_error error;
    const bool has_arrived =
        kiln_hand_arrive(&member->hand, member->crew->terms.device, &watch, &error);
    if (settle(member, has_arrived, &error))
        return NULL;
    give_up_place(member);
    return dismiss(member);
}

static void join(kiln_crew_member *member)
{
    if (member->thread)
        g_thread_join(g_steal_pointer(&member->thread));
}

static void send_for(kiln_crew_member *member)
{
    if (!kiln_client_machine(member->hand.client)) { /* which takes no time */
        (void)kiln_hand_arrive(&member->hand, NULL, NULL, NULL);
        admit(member);
        return;
    }
    join(member); /* its last arrival, which needs the lock no more */
    member->stage = KILN_STAGE_CONNECT;
    kiln_member_set_state(member, KILN_MEMBER_ARRIVING);
    member->thread = g_thread_new("recruit", bring, member);
}

static kiln_crew_member *add_member(kiln_crew *crew)
{
    kiln_client *first = crew->terms.first;
    const bool is_first = crew->members->len == 0;
    kiln_crew_member *member = g_new(kiln_crew_member, 1);
    *member = (kiln_crew_member){
        {is_first ? first : kiln_client_new_peer(first), .is_lent = is_first}, .crew = crew};
    if (!is_first)
        kiln_client_borrow_files(member->hand.client, first);
    g_ptr_array_add(crew->members, member);
    return member;
}

static kiln_crew_member *find_recruit(kiln_crew *crew)
{
    for (guint i = 0; i < crew->members->len; i++)
        if (((const kiln_crew_member *)crew->members->pdata[i])->state == KILN_MEMBER_AWAY)
            return crew->members->pdata[i];
    return !crew->is_closed && crew->members->len < crew->terms.most ? add_member(crew) : NULL;
}

bool kiln_crew_recruit(kiln_crew *crew)
{
    size_t coming =
        kiln_crew_count(crew, KILN_MEMBER_IDLE) + kiln_crew_count(crew, KILN_MEMBER_ARRIVING);
    for (kiln_crew_member *member; coming < crew->waiters.length && (member = find_recruit(crew));
         coming++)
        send_for(member);
    return kiln_crew_count(crew, KILN_MEMBER_DISMISSED) < crew->members->len;
}

static void send_off(kiln_crew_member *member, bool job_goes_on)
{
    kiln_member_set_state(member, KILN_MEMBER_DISMISSED);
    if (job_goes_on)
        give_up_place(member);
    if (member->hand.is_lent)
        dismiss(member);
    else
        member->thread = g_thread_new("dismissal", dismiss, member);
}

void kiln_crew_dismiss_all_but(kiln_crew *crew, const kiln_crew_member *kept)
{
    GPtrArray *members = crew->members;
    g_cancellable_cancel(crew->recruiting);
    for (guint i = 0; i < members->len; i++)
        join(members->pdata[i]);
    g_cancellable_reset(crew->recruiting);
    for (guint i = 0; i < members->len; i++)
        if (members->pdata[i] != kept)
            send_off(members->pdata[i], kept != NULL);
    for (guint i = 0; i < members->len; i++)
        join(members->pdata[i]);
}
