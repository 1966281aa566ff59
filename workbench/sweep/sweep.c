#include "workbench/sweep/sweep.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/formula.h"
#include "base/size.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/result/runs.h"
#include "workbench/sweep/sizes.h"

typedef struct {
    kiln_client *client;
    const kiln_sweep_options *options;
    kiln_sweep *sweep;
    size_t done, total; /* runs */
    kiln_label doing;
} sweeper;

static void free_line(void *data)
{
    kiln_sweep_line *line = data;
    kiln_experiment_free(line->experiment);
    g_ptr_array_unref(line->results);
    g_free(line);
}

kiln_sweep *kiln_sweep_new(GArray *sizes)
{
    const kiln_sweep sweep = {sizes, g_ptr_array_new_with_free_func(free_line),
                              .notes = g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&sweep, sizeof sweep);
}

void kiln_sweep_free(kiln_sweep *sweep)
{
    if (!sweep)
        return;
    g_array_unref(sweep->sizes);
    g_ptr_array_unref(sweep->lines);
    g_ptr_array_unref(sweep->notes);
    g_free(sweep);
}

kiln_sweep_line *kiln_sweep_add_line(kiln_sweep *sweep, kiln_experiment *experiment)
{
    kiln_sweep_line *line = g_new(kiln_sweep_line, 1);
    *line = (kiln_sweep_line){experiment, kiln_results_new()};
    g_ptr_array_add(sweep->lines, line);
    return line;
}

GPtrArray *kiln_sweep_results(const kiln_sweep *sweep)
{
    GPtrArray *results = g_ptr_array_new();
    for (guint i = 0; i < sweep->lines->len; i++)
        g_ptr_array_extend(results, ((kiln_sweep_line *)sweep->lines->pdata[i])->results, NULL,
                           NULL);
    return results;
}

kiln_result *kiln_sweep_line_example(const kiln_sweep_line *line)
{
    kiln_result *best = line->results->pdata[0];
    for (guint i = 1; i < line->results->len && !kiln_result_is_timed(best); i++) {
        kiln_result *result = line->results->pdata[i];
        if (kiln_status_has_ended(result->status) && result->status < best->status)
            best = result;
    }
    return best;
}

static void report(G_GNUC_UNUSED kiln_stage stage, G_GNUC_UNUSED double of_stage, void *data)
{
    const sweeper *self = data;
    if (self->options->progress)
        self->options->progress(self->sweep, (double)self->done / (double)self->total,
                                self->doing.text, self->options->user_data);
}

static kiln_result *run_size(sweeper *self, kiln_experiment *experiment, guint index)
{
    const kiln_label size = kiln_format_count(kiln_sweep_size(self->sweep, index));
    kiln_experiment_put(experiment, KILN_KEY_SIZE, NULL, size.text, NULL);
    kiln_print(self->doing.text, sizeof self->doing.text, "Run %zu of %zu, at n = %s",
               self->done + 1, self->total, size.text);
    report(KILN_STAGE_START, 0, self);
    return kiln_client_run(self->client, experiment,
                           &(kiln_watch){self->options->cancellable, report, self}, NULL);
}

static kiln_status status_from_end(const kiln_sweep_line *line, guint back)
{
    const guint count = line->results->len;
    return back < count ? ((const kiln_result *)line->results->pdata[count - 1 - back])->status
                        : KILN_RAN;
}

static bool keeps_timing_out(const kiln_sweep_line *line)
{
    return status_from_end(line, 0) == KILN_TIMED_OUT && status_from_end(line, 1) == KILN_TIMED_OUT;
}

/* No other size would mend these. */
static bool is_hopeless(const kiln_sweep_line *line)
{
    const kiln_status last = status_from_end(line, 0);
    return last == KILN_BUILD_FAILED || keeps_timing_out(line) ||
           !((const kiln_result *)line->results->pdata[0])->device.id;
}

/* Size by size, so that a machine that slows down does not favour the first line. */
static void run_all(sweeper *self, const GPtrArray *batch)
{
    kiln_sweep *sweep = self->sweep;
    for (; self->done < self->total && !sweep->stopped; self->done++) {
        const guint at = (guint)(self->done % batch->len), size = (guint)(self->done / batch->len);
        if (size > 0 && is_hopeless(sweep->lines->pdata[at]))
            continue;
        kiln_result *result = run_size(self, batch->pdata[at], size);
        if (size == 0)
            kiln_sweep_add_line(sweep, kiln_must(kiln_experiment_copy(batch->pdata[at])));
        g_ptr_array_add(((kiln_sweep_line *)sweep->lines->pdata[at])->results, result);
        sweep->stopped = result->status == KILN_CANCELLED;
    }
}

static bool is_same_work(const kiln_result *one, const kiln_result *other)
{
    if (!kiln_result_is_timed(one) || !kiln_result_is_timed(other) ||
        one->argument_count != other->argument_count ||
        kiln_shape_volume(one->range.global) != kiln_shape_volume(other->range.global))
        return false;
    for (size_t i = 0; i < one->argument_count; i++) {
        const kiln_argument *argument = &one->arguments[i];
        if (argument->count != other->arguments[i].count ||
            (argument->count == 0 && argument->value &&
             kiln_formula_mentions(argument->value, "n")))
            return false;
    }
    return true;
}

static void add_notes(kiln_sweep *sweep)
{
    const GPtrArray *first = ((const kiln_sweep_line *)sweep->lines->pdata[0])->results;
    if (first->len > 1 && is_same_work(first->pdata[0], first->pdata[first->len - 1]))
        g_ptr_array_add(sweep->notes,
                        g_strdup("The size changed neither the range nor any array. Write the "
                                 "global size and the counts as formulas in n."));
    for (guint i = 0; i < sweep->lines->len; i++) {
        const kiln_sweep_line *line = sweep->lines->pdata[i];
        if (keeps_timing_out(line) && line->results->len < sweep->sizes->len) {
            g_ptr_array_add(sweep->notes,
                            g_strdup("After two time-outs in a row, larger sizes were left out."));
            break;
        }
    }
}

/* Only a sample's range is rounded up to whole work-groups. */
static size_t size_multiple(const kiln_result *planned)
{
    const size_t multiple = planned->variant ? 1 : kiln_shape_multiple(planned->range.local);
    return multiple <= KILN_MAX_SIZE ? multiple : 1;
}

/* If it could not be planned, the one run that follows says why. */
static GArray *default_sizes(const kiln_result *planned)
{
    /* A user's kernel starts at a size for checking by eye, which is too small to time. */
    static const size_t roomy[] = {1, 1 << 20, 1 << 10, 1 << 7}; /* by dimensions */
    const size_t multiple = size_multiple(planned);
    const size_t largest =
        kiln_result_extras(planned)->size_origin == KILN_SIZE_FREE
            ? kiln_size_round_up(roomy[kiln_shape_rank(planned->range.global)], multiple)
            : 1;
    return kiln_sizes_up_to(MAX(planned->n, largest), multiple);
}

static void note_outgrown(kiln_sweep *sweep, const kiln_result *planned)
{
    const kiln_guess *size = kiln_result_guess(planned, "size");
    if (size && kiln_result_extras(planned)->size_origin == KILN_SIZE_INFERRED &&
        kiln_sweep_size(sweep, sweep->sizes->len - 1) > planned->n)
        g_ptr_array_add(sweep->notes,
                        g_strdup_printf("The settings are for n = %s (%s). Lists, data files and "
                                        "plain numbers do not grow with n, so larger sizes may "
                                        "reach past an array.",
                                        kiln_format_count(planned->n).text, size->reason));
}

kiln_sweep *kiln_sweep_run(kiln_client *client, const kiln_experiment *experiment,
                           const kiln_sweep_options *options)
{
    const kiln_watch watch = {.cancellable = options->cancellable};
    g_autoptr(GPtrArray) batch = kiln_client_expand(client, experiment, &watch);
    for (guint i = 0; i < batch->len; i++)
        kiln_experiment_drop(batch->pdata[i], KILN_KEY_SAVE);
    g_autoptr(kiln_result) planned = kiln_client_inspect(client, batch->pdata[0], false, &watch);
    kiln_sweep *sweep = kiln_sweep_new(options->sizes ? g_array_copy((GArray *)options->sizes)
                                                      : default_sizes(planned));
    sweeper self = {client, options, sweep, .total = (size_t)batch->len * sweep->sizes->len};
    run_all(&self, batch);
    note_outgrown(sweep, planned);
    add_notes(sweep);
    return sweep;
}
