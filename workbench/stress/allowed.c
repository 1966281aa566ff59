#include "workbench/stress/allowed.h"

#include "base/size.h"

/* Rounding several sizes up may multiply them by much. */
static const size_t most_rounded_volume = 1 << 20;

/* A count that the user set may be too small for the reference at this size. */
static bool has_room(const kiln_subject *subject, const kiln_case *tried, const kiln_result *plan)
{
    for (size_t i = 0; subject->reference && tried->sizes[0] && i < subject->result->argument_count;
         i++) {
        const kiln_argument *argument =
            kiln_result_argument(plan, subject->result->arguments[i].name);
        if (argument && !kiln_guess_for(plan, KILN_KEY_COUNT, argument) &&
            argument->count < kiln_case_count(&subject->arrays[i], tried))
            return false;
    }
    return true;
}

static kiln_result *plan_case(const kiln_subject *subject, kiln_case *tried)
{
    kiln_case_fit(subject, tried);
    g_autoptr(kiln_result) plan =
        kiln_subject_run(subject, KILN_JOB_INSPECT, kiln_case_experiment(subject, tried));
    return plan->status == KILN_BUILT && !kiln_result_extras(plan)->breaks_assumption &&
                   has_room(subject, tried, plan)
               ? g_steal_pointer(&plan)
               : NULL;
}

static size_t power_of_two_from(size_t size)
{
    return size > 1 ? (size_t)1 << g_bit_storage(size - 1) : 1;
}

/* From these sizes up. */
static kiln_result *round_until_allowed(const kiln_subject *subject, kiln_case *tried,
                                        const size_t sizes[KILN_MOST_SIZES])
{
    /* 0 stands for powers of two. */
    static const size_t multiples[] = {1,  2,  3,  4, 5,   6,   7,   8,   10,  12,
                                       16, 32, 64, 0, 100, 128, 256, 512, 1024};
    const size_t most = MAX(most_rounded_volume, kiln_size_times(2, kiln_sizes_volume(sizes)));
    kiln_result *plan = NULL;
    for (size_t i = 0;
         !plan && i < G_N_ELEMENTS(multiples) && kiln_job_seconds_left(subject->job) > 0; i++) {
        for (size_t v = 0; v < subject->variable_count; v++)
            tried->sizes[v] = multiples[i] ? kiln_size_round_up(sizes[v], multiples[i])
                                           : power_of_two_from(sizes[v]);
        plan = kiln_sizes_volume(tried->sizes) <= most ? plan_case(subject, tried) : NULL;
    }
    return plan;
}

kiln_result *kiln_case_allow(const kiln_subject *subject, kiln_case *tried)
{
    if (!tried->sizes[0] || subject->variable_count == 0)
        return kiln_job_seconds_left(subject->job) > 0 ? plan_case(subject, tried) : NULL;
    enum {
        AS_WANTED,
        EQUAL,
        PAST_GIVEN,
        GIVEN,
        WAYS
    };
    size_t sizes[WAYS][KILN_MOST_SIZES] = {{0}};
    for (size_t v = 0; v < subject->variable_count; v++) {
        sizes[AS_WANTED][v] = tried->sizes[v];
        sizes[EQUAL][v] = tried->sizes[0];
        sizes[PAST_GIVEN][v] = subject->result->n + tried->sizes[v];
        sizes[GIVEN][v] = subject->result->n;
    }
    const size_t ways = kiln_experiment_text(subject->given, KILN_KEY_ASSUME, NULL) ? WAYS : 1;
    kiln_result *plan = NULL;
    for (size_t way = 0; !plan && way < ways; way++)
        if (way != EQUAL || subject->variable_count > 1)
            plan = round_until_allowed(subject, tried, sizes[way]);
    return plan;
}
