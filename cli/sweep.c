#include "workbench/sweep/sweep.h"
#include "base/error.h"
#include "cli/chart.h"
#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/files.h"
#include "cli/grid.h"
#include "cli/job.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "model/experiment.h"
#include "workbench/plot/charts.h"
#include "workbench/result/csv.h"
#include "workbench/result/format.h"
#include "workbench/result/runs.h"
#include "workbench/sweep/crossover.h"
#include "workbench/sweep/documents.h"
#include "workbench/sweep/sizes.h"

enum {
    MOST_FAILURES_SHOWN = 3
};

/* Each message once, with the first size that it came from. */
static void print_failures(const GPtrArray *results, FILE *stream)
{
    g_autoptr(GHashTable) messages = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->len; i++) {
        const kiln_result *result = results->pdata[i];
        if (kiln_result_is_timed(result) || !g_hash_table_add(messages, (void *)result->message) ||
            g_hash_table_size(messages) > MOST_FAILURES_SHOWN)
            continue;
        terminal_print(stream, STYLE_BAD, "✗ %s", kiln_status_title(result->status));
        terminal_print(stream, STYLE_PLAIN, " at n = %s · %s\n", kiln_format_count(result->n).text,
                       result->message);
    }
    if (g_hash_table_size(messages) > MOST_FAILURES_SHOWN)
        terminal_print(stream, STYLE_FAINT, "  and other failures, which --csv lists\n");
}

static void print_line(const kiln_sweep *sweep, const kiln_sweep_line *line, bool is_first)
{
    const kiln_result *example = kiln_sweep_line_example(line);
    if (!is_first)
        terminal_write("");
    show_heading(example);
    show_build_log(example);
    if (is_first)
        show_guesses(example);
    if (is_first && example->guess_count && example->status != KILN_REFUSED)
        terminal_print(stdout, STYLE_FAINT, "These are for n = %s; each size has its own.\n",
                       kiln_format_count(example->n).text);
    const kiln_result *last = line->results->pdata[line->results->len - 1];
    if (!kiln_status_has_ended(example->status) && strcmp(example->message, last->message) == 0) {
        show_verdict(example);
        return;
    }
    g_autoptr(kiln_grid) table = kiln_sweep_table(sweep, line);
    terminal_write("");
    grid_print(table, "  ");
    terminal_write("");
    print_failures(line->results, stdout);
    g_autofree char *sentence = kiln_crossover_describe(sweep, line);
    terminal_print(stdout, kiln_sweep_crossover(sweep, line).wins_from ? STYLE_GOOD : STYLE_BOLD,
                   "%s\n", sentence);
}

static void print_sweep(const kiln_sweep *sweep, const GPtrArray *results, output_form form)
{
    if (form == OUTPUT_TEXT) {
        for (guint i = 0; i < sweep->lines->len; i++)
            print_line(sweep, sweep->lines->pdata[i], i == 0);
    } else {
        g_autofree char *document =
            form == OUTPUT_JSON ? kiln_sweep_to_json(sweep) : kiln_results_to_csv(results, ',');
        terminal_write(document);
        print_failures(results, stderr);
    }
    if (form != OUTPUT_JSON)
        terminal_notes(form == OUTPUT_TEXT ? stdout : stderr,
                       (const char *const *)sweep->notes->pdata, sweep->notes->len);
}

static bool check_flags(const options *parsed, kiln_error *error)
{
    return !parsed->sizes || !kiln_experiment_text(parsed->flags, KILN_KEY_SIZE, NULL) ||
           kiln_refuse(error, "Give either --sizes, or --size for the largest.");
}

static kiln_sweep *sweep_target(const options *parsed, kiln_error *error)
{
    g_autoptr(GArray) sizes = NULL;
    if (!check_flags(parsed, error) ||
        (parsed->sizes && !(sizes = kiln_sizes_parse(parsed->sizes, error))))
        return NULL;
    g_auto(terminal_job) started = {0};
    return terminal_job_start(&started, parsed, kiln_client_new, 0, error)
               ? kiln_sweep_run(started.job, sizes)
               : NULL;
}

int command_sweep(const options *parsed)
{
    kiln_error error;
    size_t chart = KILN_SWEEP_TIME;
    g_autoptr(kiln_sweep) sweep = chart_choose(parsed->chart, sweep_charts, &chart, &error)
                                      ? sweep_target(parsed, &error)
                                      : NULL;
    if (!sweep)
        return show_error(&error, parsed->form);
    g_autoptr(GPtrArray) results = kiln_sweep_results(sweep);
    print_sweep(sweep, results, parsed->form);
    g_autoptr(kiln_report) page = report_new(parsed);
    if (page)
        kiln_report_add_sweep(page, sweep, parsed->typed);
    const int code = report_write(parsed, page, exit_code_for_results(results));
    return parsed->plot_path
               ? plot_write(parsed, kiln_chart_sweep(sweep, (kiln_sweep_measure)chart), code)
               : code;
}
