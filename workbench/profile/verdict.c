#include "workbench/profile/verdict.h"

#include "base/error.h"
#include "workbench/inside/words.h"
#include "workbench/simulation/simulation.h"

static double figure_of(const kiln_access_cost *access, kiln_limit limit)
{
    return limit == KILN_LIMIT_CONFLICT_WAYS ? access->conflict_ways : access->sectors_per_request;
}

/* Rounded up, so that what is past a limit never reads as the limit itself. */
static kiln_label format_mean(double mean)
{
    return kiln_format_number(ceil(mean * 1000 - 1e-7) / 1000);
}

static double measure_worst(const kiln_costs *costs, kiln_limit limit, GString *text)
{
    static const char *const nouns[] = {"read", "write", "update"};
    double worst = 0;
    for (size_t i = 0; i < costs->access_count; i++) {
        const kiln_access_cost *access = &costs->accesses[i];
        if (!(figure_of(access, limit) > worst))
            continue;
        worst = figure_of(access, limit);
        g_string_printf(text,
                        limit == KILN_LIMIT_SECTORS ? "%s takes %s sectors a request to %s %s"
                                                    : "%s has a %s-way bank conflict to %s %s",
                        kiln_format_line(costs, access->file, access->line).text,
                        format_mean(worst).text, nouns[access->kind], access->array);
    }
    return worst;
}

/* `text` gets the figure in words. */
static double measure(const kiln_costs *costs, kiln_limit limit, GString *text)
{
    const kiln_cost_totals *totals = &costs->totals;
    if (limit == KILN_LIMIT_SECTORS || limit == KILN_LIMIT_CONFLICT_WAYS)
        return measure_worst(costs, limit, text);
    if (limit == KILN_LIMIT_BARRIERS) {
        g_string_printf(text, "The work-groups pass %s barriers in all, or %s each",
                        kiln_format_average(totals->barriers).text,
                        kiln_format_average(totals->barriers_per_group).text);
        return totals->barriers;
    }
    if (limit == KILN_LIMIT_IDLE_SHARE) {
        /* Without rounding, 1 - 0.95 would be past a limit of 0.05. */
        const double idle = round((1 - totals->active_share) * 1000) / 1000;
        g_string_printf(text, "The idle share of the warps' lanes is %s",
                        kiln_format_number(idle).text);
        return idle;
    }
    if (limit == KILN_LIMIT_DEPTH) {
        g_string_printf(
            text, "The depth is %s memory accesses that a work-group must make one after another",
            kiln_format_average(totals->depth).text);
        return totals->depth;
    }
    const bool reads = limit == KILN_LIMIT_GLOBAL_READS;
    const double times = reads ? totals->global_reads_per_item : totals->global_writes_per_item;
    g_string_printf(text, "A work-item %s global memory %s times", reads ? "reads" : "writes",
                    format_mean(times).text);
    return times;
}

static const char *describe_sampling(const kiln_sampling_facts *sampling, kiln_pool *pool)
{
    if (sampling->is_partial)
        return kiln_pool_print(
            pool,
            "This is a partial answer: a work-group was still running at the limit of %s "
            "instructions. The figures for each request hold so far, but the totals are too low. "
            "Look for a loop that never ends, or use a smaller size.",
            kiln_format_count(KILN_MOST_SIMULATED).text);
    if (sampling->is_whole)
        return "A model's figures, from every work-group.";
    const char *part = sampling->groups_run == sampling->groups
                           ? "the warps in each"
                           : kiln_pool_string(pool, kiln_format_count(sampling->groups_run).text);
    return kiln_pool_print(
        pool, "A model's figures, from a sample of %s of the %s work-groups%s.%s", part,
        kiln_format_count(sampling->groups).text,
        sampling->lacks_edges ? ": there was no time for the edges" : ", edges included",
        sampling->is_varied ? " Their work differs, so the totals are estimates." : "");
}

void kiln_costs_conclude(const double limits[KILN_LIMIT_COUNT], kiln_result *result)
{
    const kiln_costs *costs = kiln_result_costs(result);
    const char *sampling = describe_sampling(&costs->sampling, kiln_result_pool(result));
    kiln_error outcome = {.status = KILN_WRONG};
    kiln_limit first = KILN_LIMIT_COUNT;
    for (kiln_limit limit = 0; limit < KILN_LIMIT_COUNT; limit++) {
        g_autoptr(GString) text = g_string_new(NULL);
        first = isnan(limits[limit]) ? first : MIN(first, limit);
        if (!(measure(costs, limit, text) > limits[limit]))
            continue;
        kiln_error_append(&outcome, "%s%s, and the limit is %s.", *outcome.message ? " " : "",
                          text->str, kiln_format_number(limits[limit]).text);
        kiln_error_blame(&outcome, "limit", kiln_limit_name(limit));
    }
    if (!*outcome.message && first < KILN_LIMIT_COUNT && costs->sampling.is_partial) {
        kiln_error_set(&outcome, KILN_INCONCLUSIVE, "The limits hold so far, but not all has run.");
        kiln_error_blame(&outcome, "limit", kiln_limit_name(first));
    }
    if (*outcome.message) {
        kiln_result_fail(result, &outcome);
        kiln_result_edit_extras(result)->cause = KILN_CAUSE_LIMIT;
        kiln_result_add_note(result, "%s", sampling);
        return;
    }
    result->message =
        kiln_pool_print(kiln_result_pool(result), "%s%s", sampling,
                        first < KILN_LIMIT_COUNT ? " They are within the limits." : "");
}
