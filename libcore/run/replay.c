#include "run/replay.h"

#include "base/error.h"
#include "base/host.h"
#include "execute/fill.h"
#include "execute/launching.h"
#include "execute/slack.h"
#include "execute/storage.h"

static const uint64_t moment_ns = 100000000;

static bool launch_next(kiln_live_run *run, kiln_error *error)
{
    const bool ok = kiln_execution_launch(run->execution, run->plan->steps, run->plan->step_count,
                                          run->launches++, error);
    return kiln_context_finish(run->execution->context, NULL, ok ? error : NULL) && ok;
}

bool kiln_replay_seek(kiln_live_run *run, size_t launch, size_t *reached, kiln_error *error)
{
    if (!run->finished)
        return kiln_refuse(error, "This run did not finish, so it cannot be stepped.");
    const bool was_settled = run->plan->until && !run->replayed; /* see execute/until.h */
    run->replayed = true;
    bool ok = true;
    for (size_t i = 0; ok && launch > run->execution->launches && i < run->plan->array_count; i++)
        ok =
            kiln_slack_fill(&run->execution->arrays[i], SIZE_MAX, error); /* it may reach further */
    if (ok && (launch < run->launches || was_settled)) {
        run->launches = 0;
        ok = kiln_fill_again(run->execution, error);
    }
    const uint64_t deadline = kiln_clock_ns() + moment_ns;
    for (bool has_time = true; ok && has_time && run->launches < launch;
         has_time = kiln_clock_ns() < deadline)
        ok = launch_next(run, error);
    *reached = run->launches;
    return run->finished =
               ok && (run->launches == 0 || kiln_storage_collect_images(run->execution, error));
}
