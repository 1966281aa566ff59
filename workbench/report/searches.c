/* What a search found, which leads its report. */
#include "workbench/format.h"
#include "workbench/plot/charts.h"
#include "workbench/report/parts.h"
#include "workbench/tune/describe.h"

enum {
    MOST_RANKS = 40,
    MOST_FAILURES = 40,
};

static void write_command(GString *html, const char *command)
{
    kiln_html_add(html, "<p>To repeat the search:</p>\n<pre class=\"command\">%s</pre>\n", command);
}

static void write_conclusion(GString *html, const kiln_tuning *tuning)
{
    g_autofree char *headline = kiln_tuning_headline(tuning);
    g_autofree char *verdict = kiln_tuning_verdict(tuning);
    g_autofree char *coverage = kiln_tuning_coverage(tuning);
    kiln_html_add(html,
                  "<div class=\"verdict %s\">\n<p class=\"headline\"><strong>%s</strong></p>\n"
                  "<p class=\"why\">%s</p>\n<p class=\"quiet\">%s %s</p>\n",
                  tuning->gain.judgement == KILN_GAIN_CLEAR ? "good" : "plain", headline, verdict,
                  coverage, kiln_tuning_assurance(tuning));
    for (guint i = 0; i < tuning->notes->len; i++)
        kiln_html_add(html, "<p class=\"quiet\">Note: %s</p>\n",
                      (const char *)tuning->notes->pdata[i]);
    g_string_append(html, "</div>\n");
}

static void write_left_out(GString *html, size_t count, const char *what)
{
    if (count)
        kiln_html_add(html, "<p class=\"quiet\">And %s %s, which --csv lists.</p>\n",
                      kiln_format_count(count).text, what);
}

static void write_ranking(GString *html, const kiln_tuning *tuning)
{
    size_t hidden = 0;
    g_autoptr(grid) table = kiln_ranking_grid(tuning, MOST_RANKS, &hidden);
    kiln_html_table(html, table, "ranking");
    write_left_out(html, hidden, "slower");
}

/* `count` is of the failures so far. */
static void write_failure(GString *html, const kiln_result *result, const char *which,
                          size_t *count)
{
    if (++*count == 1)
        g_string_append(html, "<h3>Failures</h3>\n");
    if (*count <= MOST_FAILURES)
        kiln_html_add(html, "<p class=\"finding error\"><b>✗ %s</b> with %s: %s</p>\n",
                      kiln_status_title(result->status), which, result->message);
}

static void write_failed_candidates(GString *html, const kiln_tuning *tuning)
{
    size_t count = 0;
    for (guint i = 0; i < tuning->candidates->len; i++) {
        const kiln_candidate *candidate = tuning->candidates->pdata[i];
        g_autofree char *settings = kiln_settings_text(candidate->settings);
        if (!kiln_candidate_is_ranked(candidate))
            write_failure(html, candidate->result, *settings ? settings : "the untuned settings",
                          &count);
    }
    write_left_out(html, count - MIN(count, MOST_FAILURES), "more");
}

void kiln_report_add_tuning(kiln_report *report, const kiln_tuning *tuning, const char *command)
{
    const kiln_candidate *first = tuning->candidates->pdata[0];
    g_autoptr(kiln_experiment) experiment = kiln_tuning_experiment(tuning, first->settings);
    kiln_report_add_run(report, &(kiln_report_run){.result = first->result, experiment}, NULL);
    report->kind = "Tuning";
    report->subject = tuning->winner ? "The fastest" : "Why nothing was ranked";
    if (tuning->winner) {
        write_conclusion(report->search, tuning);
        kiln_html_plot(report->search, kiln_chart_tuning(tuning));
        write_ranking(report->search, tuning);
    }
    if (tuning->winner || tuning->candidates->len > 1)
        write_failed_candidates(report->search, tuning);
    write_command(report->search, command);
}
