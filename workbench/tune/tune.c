#include "base/error.h"
#include "workbench/result/format.h"
#include "workbench/tune/doubts.h"
#include "workbench/tune/final.h"
#include "workbench/tune/search.h"

#include <math.h>

enum {
    RESERVED_ROUNDS = 5,
};

static const double most_reserved = 0.5; /* of the budget */
static const double search_share = 0.75; /* of the progress */

static bool may_go_on_searching(const kiln_tuner *tuner)
{
    const double reserve = fmin(RESERVED_ROUNDS * kiln_final_round_seconds(tuner->tuning),
                                most_reserved * tuner->options->budget_seconds);
    return !kiln_tuner_is_stopped(tuner) && kiln_tuner_seconds_left(tuner) > reserve;
}

static void cross_off(kiln_search *search, const kiln_space *space, const kiln_candidate *candidate)
{
    size_t cell = 0;
    kiln_point defines = candidate->point;
    if (kiln_space_cell(space, &candidate->point, &cell))
        kiln_search_skip(search, cell);
    for (size_t i = space->define_count; i < space->axis_count; i++)
        defines.at[i] = 0;
    if (candidate->result->status == KILN_BUILD_FAILED && kiln_space_cell(space, &defines, &cell))
        kiln_search_skip_defines(search, cell); /* no work-group can mend that */
}

/* A crash or a hang takes seconds, and new defines are its likelier cause. */
static bool is_costly_failure(const kiln_tuning *tuning, const kiln_candidate *candidate)
{
    const kiln_candidate *best = tuning->candidates->pdata[0];
    const kiln_status status = candidate->result->status;
    return (status == KILN_CRASHED || status == KILN_TIMED_OUT) &&
           memcmp(candidate->point.at, best->point.at,
                  tuning->space.define_count * sizeof(size_t)) != 0;
}

/* False when it was cut short. */
static bool try_cell(kiln_tuner *tuner, kiln_search *search, size_t cell)
{
    kiln_tuning *tuning = tuner->tuning;
    g_autoptr(kiln_experiment) settings = kiln_space_settings(&tuning->space, cell);
    double seconds = 0;
    g_autoptr(kiln_result) result = kiln_tuner_run(tuner, settings, &seconds);
    if (result->status == KILN_CANCELLED)
        return false;
    /* Defines change the range and the kernel's limits, so some pairs are no candidates at all. */
    if (tuning->space.work_groups && result->status == KILN_REFUSED &&
        g_strcmp0(result->setting, "local") == 0)
        return true;
    kiln_candidate *candidate =
        kiln_tuning_add(tuning, g_steal_pointer(&settings), g_steal_pointer(&result));
    candidate->point = kiln_space_point(&tuning->space, cell);
    candidate->seconds = seconds;
    cross_off(search, &tuning->space, candidate);
    kiln_tuning_rank(tuning, NULL);
    if (is_costly_failure(tuning, candidate))
        kiln_search_postpone_defines(search, cell);
    return true;
}

static void search_space(kiln_tuner *tuner)
{
    kiln_tuning *tuning = tuner->tuning;
    g_autoptr(kiln_search) search = kiln_search_new(&tuning->space);
    for (guint i = 0; i < tuning->candidates->len; i++)
        cross_off(search, &tuning->space, tuning->candidates->pdata[i]);
    kiln_tuning_rank(tuning, NULL);
    while ((tuning->untried = kiln_search_left(search)) > 0 && may_go_on_searching(tuner)) {
        const kiln_candidate *best = tuning->candidates->pdata[0];
        const size_t tried = tuning->candidates->len;
        const size_t total = tried + tuning->untried;
        kiln_tuner_announce(tuner, search_share * (double)tried / (double)total,
                            "Trying %zu of %s; the best is %s", tried + 1,
                            kiln_format_count(total).text,
                            kiln_format_duration(best->result->time_ns.kernel).text);
        size_t cell = 0;
        if (!kiln_search_next(search, &best->point, &cell) || !try_cell(tuner, search, cell))
            break;
    }
}

static void carry_out(kiln_tuner *tuner)
{
    kiln_tuning *tuning = tuner->tuning;
    if (kiln_tuner_open(tuner)) {
        search_space(tuner);
        kiln_final_hold(tuner);
        kiln_tuning_add_doubts(tuning);
    }
    tuning->seconds = kiln_tuner_elapsed(tuner);
    tuning->end = kiln_tuner_is_stopped(tuner) ? KILN_TUNING_STOPPED
                  : !tuning->winner            ? KILN_TUNING_FAILED
                  : tuning->untried            ? KILN_TUNING_OUT_OF_TIME
                                               : KILN_TUNING_COMPLETE;
}

kiln_tuning *kiln_tune(kiln_client *client, const kiln_experiment *experiment,
                       const kiln_tune_options *options, kiln_error *error)
{
    const gint64 started_at = g_get_monotonic_time();
    g_autoptr(kiln_tuning) tuning = kiln_tuning_new(experiment);
    for (size_t i = 0; options->params && options->params[i]; i++)
        if (!kiln_space_add_param(&tuning->space, options->params[i], error))
            return NULL;
    g_autoptr(GPtrArray) batch =
        kiln_client_expand(client, experiment, &(kiln_watch){.cancellable = options->cancellable});
    if (batch->len > 1) {
        (void)kiln_refuse(error,
                          "Each device and variant has a winner of its own. Choose one of each.");
        return NULL;
    }
    kiln_experiment_free(tuning->experiment);
    tuning->experiment = g_ptr_array_steal_index(batch, 0);
    kiln_tuner tuner = {client, options, tuning, .started_at = started_at};
    carry_out(&tuner);
    kiln_experiment_free(tuner.baseline);
    return g_steal_pointer(&tuning);
}

bool kiln_budget_parse(const char *text, double *seconds, kiln_error *error)
{
    const char *start = kiln_skip_spaces(text);
    const char *end = start;
    *seconds = kiln_is_digit(*start) || *start == '.' ? kiln_read_double(start, &end) : 0;
    const char *unit = kiln_skip_spaces(end);
    return (end > start && !*kiln_skip_spaces(unit + (*unit == 's')) &&
            *seconds <= KILN_MAX_TIMEOUT_SECONDS) ||
           kiln_refuse(
               error, "The budget is a number of seconds up to %s, or 0 for no limit, not “%s”.",
               kiln_format_count(KILN_MAX_TIMEOUT_SECONDS).text, kiln_format_excerpt(text).text);
}
