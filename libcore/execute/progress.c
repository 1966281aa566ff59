#include "execute/progress.h"

#include "base/error.h"

bool kiln_progress_enter(kiln_progress *progress, kiln_phase phase, double until, kiln_error *error)
{
    *progress = (kiln_progress){progress->options, phase, progress->to, until};
    return kiln_progress_advance(progress, 0, error);
}

bool kiln_progress_advance(const kiln_progress *progress, double part, kiln_error *error)
{
    const kiln_run_options *options = &progress->options;
    const double fraction = progress->from + part * (progress->to - progress->from);
    return !options->progress || options->progress(progress->phase, fraction, options->user_data) ||
           kiln_fail(error, KILN_CANCELLED, "The run was stopped.");
}
