#include "run/replay.h"

#include "base/error.h"
#include "base/host.h"
#include "run/fill.h"
#include "run/measure.h"
#include "run/storage.h"

#include <kiln/context.h>

static const uint64_t moment_ns = 100000000;

static bool launch_next(kiln_plan *plan, kiln_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < plan->step_count; i++)
        ok = kiln_step_launch(&plan->steps[i], plan->launches % 2 == 1, error);
    plan->launches++;
    return kiln_context_finish(plan->context, NULL, ok ? error : NULL) && ok;
}

bool kiln_replay_seek(kiln_result *result, size_t launch, size_t *reached, kiln_error *error)
{
    kiln_plan *plan = kiln_result_plan(result);
    if (!plan || !plan->finished)
        return kiln_refuse(error, "This run did not finish, so it cannot be stepped.");
    plan->replayed = true;
    bool ok = true;
    if (launch < plan->launches) {
        plan->launches = 0;
        ok = kiln_fill_again(plan, error);
    }
    const uint64_t deadline = kiln_clock_ns() + moment_ns;
    for (bool has_time = true; ok && has_time && plan->launches < launch;
         has_time = kiln_clock_ns() < deadline)
        ok = launch_next(plan, error);
    *reached = plan->launches;
    return plan->finished = ok && (plan->launches == 0 || kiln_storage_collect_images(plan, error));
}
