#include "peak/peak.h"

#include "peak/rig.h"

bool kiln_peak_measure(kiln_context *context, kiln_peak_progress_fn progress, void *user_data,
                       kiln_peak_figures *figures, kiln_error *error)
{
    kiln_rig rig = {.context = context, .progress = progress, .user_data = user_data};
    kiln_profile profile = {0};
    *figures = (kiln_peak_figures){0};
    const bool ok =
        kiln_rig_build(&rig, error) && kiln_peak_memory(&rig, figures, error) &&
        kiln_peak_arithmetic(&rig, figures, error) && kiln_peak_transfers(&rig, figures, error) &&
        kiln_peak_latency(&rig, figures, error) && kiln_context_finish(context, &profile, error);
    figures->host_clock = profile.host_clock;
    kiln_rig_clear(&rig);
    return ok;
}
