#include "cli/plot_file.h"

#include "base/error.h"
#include "cli/terminal.h"
#include "workbench/plot/array_charts.h"
#include "workbench/plot/charts.h"
#include "workbench/plot/export.h"

/* The charts of an array are numbered as the digest's forms. */
enum {
    CHART_BARS = KILN_DIGEST_PICTURE + 1,
    CHART_TIMELINE,
    CHART_ROOFLINE,
};

static const char *const run_charts[] = {
    [KILN_DIGEST_ANY] = "array",
    [KILN_DIGEST_LINE] = "line",
    [KILN_DIGEST_HISTOGRAM] = "histogram",
    [KILN_DIGEST_PICTURE] = "picture",
    [CHART_BARS] = "bars",
    [CHART_TIMELINE] = "timeline",
    [CHART_ROOFLINE] = "roofline",
    NULL,
};

static bool choose(const char *name, const char *const *names, size_t *index, kiln_error *error)
{
    for (size_t i = 0; name && names[i]; i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *known = g_strjoinv(", ", (char **)names);
    return !name || kiln_refuse(error, "This command has no chart “%s”. Its charts are %s.",
                                kiln_format_excerpt(name).text, known);
}

bool plot_choose(const options *parsed, const char *const *names, size_t *index, kiln_error *error)
{
    return choose(parsed->chart, names, index, error);
}

int plot_write(const options *parsed, kiln_plot *plot, int code)
{
    g_autoptr(kiln_plot) owned = plot;
    const kiln_canvas canvas = kiln_plot_canvas(owned, parsed->is_dark);
    kiln_error error;
    if (owned->message) {
        (void)kiln_refuse(&error, "%s was not written. %s", parsed->plot_path, owned->message);
    } else if (kiln_plot_save(owned, &canvas, parsed->plot_path, &error)) {
        if (parsed->form == OUTPUT_TEXT)
            terminal_print(stdout, STYLE_PLAIN, "Plotted in %s.\n", parsed->plot_path);
        return code;
    }
    terminal_print(stderr, STYLE_PLAIN, "kiln: %s\n", error.message);
    return code ? code : exit_code_for(error.status);
}

/* From "line=c". */
static const char *array_of(const options *parsed)
{
    const char *equals = parsed->chart ? strchr(parsed->chart, '=') : NULL;
    return equals ? equals + 1 : NULL;
}

static bool choose_for_runs(const options *parsed, size_t count, size_t *chart, kiln_error *error)
{
    g_autofree char *name =
        parsed->chart ? g_strndup(parsed->chart, strcspn(parsed->chart, "=")) : NULL;
    *chart = count > 1 ? CHART_BARS : KILN_DIGEST_ANY;
    if (!choose(name, run_charts, chart, error))
        return false;
    if (*chart >= CHART_BARS)
        return !array_of(parsed) || kiln_refuse(error, "The chart “%s” takes no array.", name);
    return count == 1 || kiln_refuse(error,
                                     "An array's chart needs a single run, and this is %zu. "
                                     "Choose one device and one variant.",
                                     count);
}

bool plot_check_runs(const options *parsed, size_t count, kiln_error *error)
{
    size_t chart = 0;
    return choose_for_runs(parsed, count, &chart, error);
}

static kiln_plot *plot_array(const options *parsed, kiln_digest_form form,
                             const kiln_result *result, kiln_client *client, kiln_ticket ticket)
{
    if (result->status > KILN_UNSAFE)
        return kiln_chart_timeline(result); /* which says that there is nothing to show */
    kiln_error error;
    g_autoptr(kiln_digest) digest =
        kiln_client_reduce(client, ticket, &(kiln_digest_request){array_of(parsed), .form = form},
                           terminal_watch(), &error);
    terminal_clear_progress();
    if (!parsed->chart && (!digest || digest->columns * digest->rows < 2))
        return kiln_chart_timeline(result);
    if (digest)
        return kiln_chart_array(digest);
    kiln_plot *plot = kiln_plot_new();
    plot->message = kiln_plot_text(plot, "%s", error.message);
    return plot;
}

kiln_plot *plot_runs(const options *parsed, const GPtrArray *results, kiln_client *client,
                     kiln_ticket ticket)
{
    size_t chart = 0;
    choose_for_runs(parsed, results->len, &chart, NULL);
    switch (chart) {
    case CHART_BARS: return kiln_chart_runs(results, NULL);
    case CHART_TIMELINE: return kiln_chart_timelines(results, NULL);
    case CHART_ROOFLINE: return kiln_chart_roofline(results, NULL);
    default: return plot_array(parsed, (kiln_digest_form)chart, results->pdata[0], client, ticket);
    }
}
