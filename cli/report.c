#include "cli/report.h"

#include "cli/grid.h"
#include "cli/terminal.h"
#include "workbench/client.h"
#include "workbench/explain.h"
#include "workbench/format.h"
#include "workbench/peak_format.h"
#include "workbench/result_grids.h"
#include "workbench/result_json.h"
#include "workbench/runs.h"

GPtrArray *results_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)kiln_result_free);
}

int report_error(const kiln_error *error, output_form form)
{
    terminal_clear_progress();
    g_autoptr(GPtrArray) results = results_new();
    g_ptr_array_add(results, kiln_result_for_error(error));
    if (form == OUTPUT_TEXT)
        terminal_print(stderr, STYLE_PLAIN, "kiln: %s\n", error->message);
    return report_all(results, form);
}

void report_heading(const kiln_result *result)
{
    if (!result->device.id || result->status == KILN_REFUSED)
        return;
    terminal_print(stdout, STYLE_BOLD, "%s", result->kernel);
    if (result->variant)
        terminal_print(stdout, STYLE_PLAIN, " (%s)", result->variant);
    terminal_print(stdout, STYLE_PLAIN, " on %s %s\n", result->device.id,
                   kiln_device_short_name(&result->device).text);
}

static void print_block(FILE *stream, const char *title, const char *text)
{
    if (!*text)
        return;
    terminal_print(stream, STYLE_BOLD, "\n%s\n", title);
    terminal_print(stream, STYLE_PLAIN, "%s%s", text, g_str_has_suffix(text, "\n") ? "" : "\n");
}

void report_build_log(const kiln_result *result)
{
    /* Paths are absolute inside Kiln; here they read best as the user would type them. */
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *prefix = g_strconcat("\n", folder, "/", NULL);
    g_autoptr(GString) log = g_string_new("\n");
    g_string_replace(g_string_append(log, result->build_log), prefix, "\n", 0);
    print_block(result->status == KILN_BUILD_FAILED ? stderr : stdout, "Build log", log->str + 1);
}

void report_printed(const kiln_result *result)
{
    print_block(stdout, "Printed", result->printed);
}

void report_guesses(const kiln_result *result)
{
    g_autoptr(kiln_grid) table = kiln_guess_grid(result);
    if (!table)
        return;
    terminal_write("");
    grid_print(table, "");
}

void report_output(const kiln_output *output, const kiln_table *table)
{
    g_autofree char *summary = kiln_output_summary(output);
    terminal_print(stdout, STYLE_BOLD, "\n%s", output->name);
    terminal_print(stdout, STYLE_PLAIN, ": %s\n", summary);
    g_autoptr(kiln_grid) rows = kiln_output_grid(output, table);
    if (rows)
        grid_print(rows, "  ");
}

void report_times(const kiln_result *result)
{
    g_autoptr(kiln_grid) table = kiln_times_grid(result);
    if (!table)
        return;
    g_autofree char *range = kiln_range_summary(&result->range);
    terminal_print(stdout, STYLE_BOLD, "\nTimes");
    terminal_print(stdout, STYLE_PLAIN, " for %s\n", range);
    grid_print(table, "  ");
    g_autofree char *share = kiln_share_explain(result);
    if (share)
        print_block(stdout, "Beside the device's peak", share);
}

void report_verdict(const kiln_result *result)
{
    const bool success = kiln_status_is_success(result->status);
    FILE *stream = success || result->status <= KILN_UNSAFE ? stdout : stderr;
    if (result->device.id && result->status != KILN_REFUSED)
        terminal_print(stream, STYLE_PLAIN, "\n");
    for (size_t i = 0; i < result->note_count; i++)
        terminal_print(stream, STYLE_PLAIN, "Note: %s\n", result->notes[i]);
    g_autofree char *verdict = kiln_result_verdict(result);
    const char *title = kiln_status_title(result->status);
    terminal_print(stream, success ? STYLE_GOOD : STYLE_BAD, "%s %s", success ? "✓" : "✗", title);
    terminal_print(stream, STYLE_PLAIN, "%s\n", verdict + strlen(title));
    g_autofree char *why = kiln_explain(result);
    if (why)
        terminal_print(stream, STYLE_PLAIN, "  %s\n", why);
    if (success)
        terminal_print(stream, STYLE_FAINT, "  %s\n", result->message);
}

static void print_runs(const GPtrArray *results)
{
    g_autoptr(kiln_grid) table = kiln_runs_grid(results, NULL);
    terminal_write("");
    grid_print(table, "");
}

int exit_code_for_all(const kiln_status *statuses, size_t count)
{
    int code = 0;
    bool any_supported = false;
    for (size_t i = 0; i < count; i++) {
        const kiln_status status = statuses[i];
        any_supported |= status != KILN_UNSUPPORTED;
        if (status == KILN_CANCELLED || (code == 0 && status != KILN_UNSUPPORTED))
            code = exit_code_for(status);
    }
    return any_supported ? code : exit_code_for(KILN_UNSUPPORTED);
}

int exit_code_for_results(const GPtrArray *results)
{
    g_autofree kiln_status *statuses = g_new(kiln_status, results->len);
    for (guint i = 0; i < results->len; i++)
        statuses[i] = ((const kiln_result *)results->pdata[i])->status;
    return exit_code_for_all(statuses, results->len);
}

int report_all(const GPtrArray *results, output_form form)
{
    if (form == OUTPUT_TEXT) {
        if (results->len > 1)
            print_runs(results);
        return exit_code_for_results(results);
    }
    g_autofree char *document =
        form == OUTPUT_JSON ? kiln_results_to_json(results) : kiln_results_to_csv(results, ',');
    terminal_write(document);
    for (guint i = 0; i < results->len; i++) {
        const kiln_result *result = results->pdata[i];
        if (result->status > KILN_UNSAFE)
            terminal_print(stderr, STYLE_PLAIN, "kiln: %s\n", result->message);
    }
    return exit_code_for_results(results);
}

kiln_report *report_page_new(const options *parsed)
{
    return parsed->report_path ? kiln_report_new() : NULL;
}

int report_page_save(const kiln_report *page, const options *parsed, int code)
{
    if (!page)
        return code;
    /* A slip must not replace an earlier report with an empty one. */
    if (!kiln_report_has_outcome(page) ||
        g_cancellable_is_cancelled(terminal_watch()->cancellable)) {
        terminal_print(stderr, STYLE_PLAIN, "kiln: %s was not written.\n", parsed->report_path);
        return code;
    }
    kiln_error error;
    if (!kiln_report_save(page, parsed->report_path, &error)) {
        terminal_print(stderr, STYLE_PLAIN, "kiln: %s\n", error.message);
        return code ? code : exit_code_for(error.status);
    }
    if (parsed->form == OUTPUT_TEXT)
        terminal_print(stdout, STYLE_PLAIN, "\nThe report is in %s.\n", parsed->report_path);
    return code;
}
