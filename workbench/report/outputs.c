/* A run's outputs: a few of their elements, and a plot of each. */
#include "workbench/plot/array_charts.h"
#include "workbench/report/parts.h"
#include "workbench/result_grids.h"

/* These keep a report small enough to mail. */
enum {
    MOST_ARRAY_PLOTS = 8,
    PLOTTED_SIDE = 256,
};

/* Variants of one kernel would repeat one picture. */
static bool has_like(const kiln_report *report, const kiln_result *result,
                     const kiln_output *output)
{
    for (guint i = 0; i < report->results->len; i++) {
        const kiln_result *earlier = report->results->pdata[i];
        for (size_t k = 0; k < earlier->output_count; k++) {
            const kiln_output *other = &earlier->outputs[k];
            if (strcmp(other->name, output->name) == 0 && other->count == output->count &&
                earlier->status == result->status && other->mismatches == output->mismatches &&
                other->sum == output->sum)
                return true;
        }
    }
    return false;
}

static void write_plot(GString *html, kiln_report *report, const kiln_report_run *run,
                       const kiln_output *output, const kiln_watch *watch)
{
    if (output->text || output->count < 2 || report->array_plots == MOST_ARRAY_PLOTS ||
        has_like(report, run->result, output))
        return;
    const kiln_digest_request wanted = {output->name, .width = PLOTTED_SIDE,
                                        .height = PLOTTED_SIDE};
    kiln_error error;
    g_autoptr(kiln_digest) digest =
        kiln_client_reduce(run->client, run->ticket, &wanted, watch, &error);
    if (!digest) {
        kiln_html_add(html, "<p class=\"quiet\">There is no plot. %s</p>\n", error.message);
        return;
    }
    kiln_html_plot(html, kiln_chart_array(digest));
    report->array_plots++;
}

static kiln_table *fetch_samples(const kiln_report_run *run, const kiln_output *output,
                                 const kiln_watch *watch)
{
    g_autofree size_t *indices = g_new(size_t, output->sample_count);
    for (size_t i = 0; i < output->sample_count; i++)
        indices[i] = output->samples[i].index;
    return kiln_client_fetch(run->client, run->ticket, output->name, indices, output->sample_count,
                             watch, &(kiln_error){0});
}

void kiln_write_outputs(GString *html, kiln_report *report, const kiln_report_run *run,
                        const kiln_watch *watch)
{
    for (size_t i = 0; i < run->result->output_count; i++) {
        const kiln_output *output = &run->result->outputs[i];
        g_autofree char *summary = kiln_output_summary(output);
        kiln_html_add(html, "<p class=\"caption\"><code>%s</code>: %s</p>\n", output->name,
                      summary);
        g_autoptr(kiln_table) table = run->client ? fetch_samples(run, output, watch) : NULL;
        g_autoptr(grid) rows = kiln_output_grid(output, table);
        if (rows)
            kiln_html_table(html, rows, "elements");
        if (run->client)
            write_plot(html, report, run, output, watch);
    }
}
