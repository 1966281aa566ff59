/* What crew.c and recruiting.c share. All that changes is under the crew's lock. */
#pragma once

#include "workbench/job/crew.h"

typedef enum {
    KILN_MEMBER_AWAY, /* until there is work for it: it is new, or was cut off */
    KILN_MEMBER_ARRIVING,
    KILN_MEMBER_IDLE,
    KILN_MEMBER_BUSY,
    KILN_MEMBER_DISMISSED,
} kiln_member_state;

typedef struct {
    kiln_hand hand; /* first, so that each is the other */
    kiln_crew *crew;
    kiln_member_state state;
    kiln_site *site; /* while it is idle or busy */
    GThread *thread; /* that brings it or dismisses it, until that is joined */
    gint stage;      /* while it arrives */
} kiln_crew_member;

struct kiln_crew {
    kiln_crew_terms terms;
    GMutex lock;
    GCond changed;
    GPtrArray *members; /* the first has the caller's client */
    bool is_closed;     /* to new members */
    GQueue waiters;     /* by rank */
    GCancellable *recruiting;
    GHashTable *sites;
    char *kind;         /* of the first to arrive */
    GHashTable *told;   /* the reasons for dismissals */
    kiln_error refusal; /* the last of those */
    kiln_error failure; /* fixed once the next is set */
    gint has_failed;
    double seconds;
    gint64 counted_at;
};

size_t kiln_crew_count(const kiln_crew *crew, kiln_member_state state);
void kiln_member_set_state(kiln_crew_member *member, kiln_member_state state);

/* Sends for a member for each waiter that has none coming, as far as the terms allow. False when
 * none is left, and none can be had. */
bool kiln_crew_recruit(kiln_crew *crew);
/* Without the lock, and with no member busy. It waits until they are gone. `kept` may be NULL. */
void kiln_crew_dismiss_all_but(kiln_crew *crew, const kiln_crew_member *kept);
