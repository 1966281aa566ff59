#include "cli/files.h"

#include "cli/exit_code.h"
#include "cli/terminal.h"
#include "workbench/plot/export.h"

/* Where the run failed, it has already said why. */
static int leave_alone(const char *path, const char *why, int code)
{
    const bool explains = why && code == 0;
    terminal_complain("%s was not written.%s%s", path, explains ? " " : "", explains ? why : "");
    return code ? code : exit_code_for(why ? KILN_REFUSED : KILN_CANCELLED);
}

static int tell_failure(const kiln_error *error, int code)
{
    terminal_complain("%s", error->message);
    return code ? code : exit_code_for(error->status);
}

static bool is_cancelled(void)
{
    return g_cancellable_is_cancelled(terminal_watch()->cancellable);
}

kiln_report *report_new(const options *parsed)
{
    return parsed->report_path ? kiln_report_new() : NULL;
}

int report_write(const options *parsed, const kiln_report *report, int code)
{
    if (!report)
        return code;
    if (is_cancelled() || !kiln_report_has_outcome(report))
        return leave_alone(parsed->report_path, NULL, code);
    kiln_error error;
    if (!kiln_report_save(report, parsed->report_path, &error))
        return tell_failure(&error, code);
    if (parsed->form == OUTPUT_TEXT)
        terminal_print(stdout, STYLE_PLAIN, "\nThe report is in %s.\n", parsed->report_path);
    g_autofree char *outsiders = kiln_report_describe_outsiders(report);
    if (outsiders)
        terminal_complain("%s", outsiders);
    return code;
}

int plot_write(const options *parsed, kiln_plot *plot, int code)
{
    g_autoptr(kiln_plot) owned = plot;
    terminal_clear_progress();
    if (is_cancelled() || owned->message)
        return leave_alone(parsed->plot_path, is_cancelled() ? NULL : owned->message, code);
    const kiln_canvas canvas = kiln_plot_canvas(owned, parsed->is_dark);
    kiln_error error;
    if (!kiln_plot_save(owned, &canvas, parsed->plot_path, &error))
        return tell_failure(&error, code);
    if (parsed->form == OUTPUT_TEXT)
        terminal_print(stdout, STYLE_PLAIN, "Plotted in %s.\n", parsed->plot_path);
    return code;
}
