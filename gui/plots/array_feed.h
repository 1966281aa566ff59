/* Fetches digests of one run's arrays, one at a time. Wishes made meanwhile are skipped, except the
 * last. Other launches than the run's last come from a copy of the run, which stays out of Runs.
 *
 * Signals: "fed", with a kiln_digest that the listener takes over; and "failed", with a
 * kiln_error. */
#pragma once

#include "gui/model/runner.h"

#define KILN_TYPE_ARRAY_FEED (kiln_array_feed_get_type())
G_DECLARE_FINAL_TYPE(KilnArrayFeed, kiln_array_feed, KILN, ARRAY_FEED, GObject)

typedef struct {
    kiln_digest_request digest; /* its array's name is interned */
    bool replays;
    size_t launch; /* of a replay */
} KilnArrayWish;

KilnArrayFeed *kiln_array_feed_new(KilnRunner *runner);

/* Forgets the last wish, and drops the answer to it. `outcome` may be NULL. */
void kiln_array_feed_set_run(KilnArrayFeed *self, KilnOutcome *outcome);

/* Does nothing for the same wish again. */
void kiln_array_feed_wish(KilnArrayFeed *self, const KilnArrayWish *wish);

/* The wish that the last signal answered. A distant launch is reached by way of earlier ones. */
const KilnArrayWish *kiln_array_feed_get_granted(KilnArrayFeed *self);
/* Of the run that granted it, or of its copy. */
kiln_ticket kiln_array_feed_get_ticket(KilnArrayFeed *self);
bool kiln_array_feed_is_busy(KilnArrayFeed *self);
