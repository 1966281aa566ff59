/* A run's outputs: a few of their elements, and a plot of each. */
#include "model/experiment.h"
#include "workbench/plot/array_plot.h"
#include "workbench/report/parts.h"
#include "workbench/result/grids.h"

/* These keep a report small enough to mail. */
enum {
    MOST_ARRAY_PLOTS = 8,
    MOST_ROWS = 200,
    PLOTTED_SIDE = 256,
};

static bool looks_the_same(const kiln_output *one, const kiln_output *other)
{
    bool same = strcmp(one->name, other->name) == 0 && one->count == other->count &&
                one->sum == other->sum && one->sample_count == other->sample_count &&
                one->mismatches + other->mismatches == 0;
    for (size_t i = 0; same && i < one->sample_count; i++)
        same = one->samples[i].value.natural == other->samples[i].value.natural;
    return same;
}

/* Variants of one kernel would repeat one table and one picture. */
static const kiln_report_entry *find_earlier(const kiln_report *report, const kiln_output *output)
{
    for (guint i = 0; i < report->entries->len; i++) {
        const kiln_report_entry *entry = report->entries->pdata[i];
        for (size_t k = 0; k < entry->result->output_count; k++)
            if (looks_the_same(&entry->result->outputs[k], output))
                return entry;
    }
    return NULL;
}

static void write_plot(GString *html, kiln_report *report, const kiln_report_run *run,
                       const kiln_output *output, const kiln_watch *watch)
{
    if (!kiln_output_is_worth_plotting(output) || report->array_plots == MOST_ARRAY_PLOTS)
        return;
    const kiln_digest_request whole = {output->name, .width = PLOTTED_SIDE, .height = PLOTTED_SIDE};
    kiln_plot *plot = kiln_array_plot(run->client, run->ticket, &whole, watch);
    if (plot->message)
        kiln_html_add(html, "<p class=\"quiet\">There is no plot. %s</p>\n", plot->message);
    else
        report->array_plots++;
    kiln_html_plot(html, plot);
}

static void write_rows(GString *html, const kiln_report_run *run, const kiln_output *output,
                       const kiln_watch *watch)
{
    /* Only the samples are sure to hold the mismatches. */
    const size_t every =
        output->mismatches ? 0 : kiln_experiment_size(run->experiment, KILN_KEY_EVERY, 0);
    bool is_cut = false;
    g_autoptr(GArray) indices = kiln_table_choose(run->result, output, every, MOST_ROWS, &is_cut);
    g_autoptr(kiln_table) table =
        run->client
            ? kiln_client_fetch(run->client, run->ticket, output->name, (size_t *)indices->data,
                                indices->len, watch, &(kiln_error){0})
            : NULL;
    g_autoptr(kiln_grid) rows = kiln_output_grid(output, table);
    if (rows)
        kiln_html_table(html, rows, "elements");
    if (table && is_cut)
        kiln_html_add(html, "<p class=\"quiet\">Only the first %s rows are shown.</p>\n",
                      kiln_format_count(MOST_ROWS).text);
}

void kiln_write_outputs(GString *html, kiln_report *report, const kiln_report_run *run,
                        const kiln_watch *watch)
{
    for (size_t i = 0; i < run->result->output_count; i++) {
        const kiln_output *output = &run->result->outputs[i];
        if ((run->is_check && output->mismatches == 0) ||
            kiln_result_has_fields(run->result, output->name))
            continue;
        g_autofree char *summary = kiln_output_summary(output);
        kiln_html_add(html, "<p class=\"caption\"><code>%s</code>: %s</p>\n", output->name,
                      summary);
        const kiln_report_entry *earlier = find_earlier(report, output);
        if (earlier) {
            kiln_html_add(html, "<p class=\"quiet\">Its sum and samples are those of #%s.</p>\n",
                          kiln_format_number(earlier->number).text);
            continue;
        }
        write_rows(html, run, output, watch);
        if (run->client)
            write_plot(html, report, run, output, watch);
    }
}
