#include "workbench/sweep/crossover.h"

#include "workbench/result/format.h"
#include "workbench/result/runs.h"

#include <math.h>

double kiln_sweep_host_ns(const kiln_sweep *sweep, guint index)
{
    double fastest = NAN;
    for (guint i = 0; i < sweep->lines->len; i++) {
        const GPtrArray *results = ((const kiln_sweep_line *)sweep->lines->pdata[i])->results;
        if (index < results->len)
            fastest = fmin(fastest, kiln_result_host_ns(results->pdata[index]));
    }
    return fastest;
}

double kiln_sweep_speedup(const kiln_sweep *sweep, const kiln_sweep_line *line, guint index)
{
    const kiln_result *result = line->results->pdata[index];
    return kiln_result_is_timed(result)
               ? kiln_sweep_host_ns(sweep, index) / fmax(kiln_round_trip_ns(result), 1)
               : NAN;
}

kiln_crossover kiln_sweep_crossover(const kiln_sweep *sweep, const kiln_sweep_line *line)
{
    kiln_crossover found = {.speedup = NAN};
    bool has_won = false;
    for (guint i = 0; i < line->results->len; i++) {
        const double speedup = kiln_sweep_speedup(sweep, line, i);
        if (isnan(speedup))
            continue;
        found.largest = kiln_sweep_size(sweep, i);
        found.speedup = speedup;
        has_won |= speedup > 1;
        if (speedup <= 1) {
            found.last_loss = found.largest;
            found.wins_from = 0;
        } else if (!found.wins_from) {
            found.wins_from = found.largest;
        }
    }
    if (found.wins_from)
        found.kind = found.last_loss ? KILN_CROSSOVER_FOUND : KILN_CROSSOVER_ALWAYS;
    else if (found.last_loss)
        found.kind = has_won ? KILN_CROSSOVER_PASSING : KILN_CROSSOVER_NEVER;
    return found;
}

static const char *why_unknown(const kiln_sweep_line *line)
{
    for (guint i = 0; i < line->results->len; i++)
        if (kiln_result_is_timed(line->results->pdata[i]))
            return "Only a sample's own reference is timed on the host, so there is none to beat.";
    return "No size has a time.";
}

static void append_failures(GString *text, const kiln_sweep_line *line)
{
    size_t failed = 0;
    for (guint i = 0; i < line->results->len; i++) {
        const kiln_status status = ((const kiln_result *)line->results->pdata[i])->status;
        failed += !kiln_status_is_success(status) && status != KILN_CANCELLED;
    }
    if (failed)
        g_string_append_printf(text, " That leaves out %zu size%s that failed.", failed,
                               kiln_plural(failed));
}

char *kiln_crossover_describe(const kiln_sweep *sweep, const kiln_sweep_line *line)
{
    const kiln_crossover found = kiln_sweep_crossover(sweep, line);
    if (found.kind == KILN_CROSSOVER_UNKNOWN)
        return g_strdup(why_unknown(line));
    GString *text = g_string_new("With transfers, the device ");
    if (found.kind == KILN_CROSSOVER_FOUND)
        g_string_append_printf(text, "beats one host core from n = %s on",
                               kiln_format_count(found.wins_from).text);
    else if (found.kind == KILN_CROSSOVER_NEVER)
        g_string_append_printf(text, "does not beat one host core %s",
                               found.largest == kiln_sweep_size(sweep, sweep->sizes->len - 1)
                                   ? "within this range"
                                   : "at any size timed");
    else
        g_string_append_printf(text, "beats one host core %s",
                               found.kind == KILN_CROSSOVER_ALWAYS
                                   ? "at every size timed"
                                   : "only at some of the smaller sizes");
    g_string_append_printf(text, ". At n = %s it is %s.", kiln_format_count(found.largest).text,
                           kiln_format_speedup(found.speedup).text);
    append_failures(text, line);
    return g_string_free(text, FALSE);
}
