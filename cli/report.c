#include "cli/report.h"

#include "base/size.h"
#include "cli/grid.h"
#include "cli/terminal.h"
#include "model/value.h"
#include "workbench/client.h"
#include "workbench/explain.h"
#include "workbench/format.h"
#include "workbench/peak_format.h"
#include "workbench/result_json.h"
#include "workbench/runs.h"

#include <math.h>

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
    if (result->guess_count == 0 || result->status == KILN_REFUSED)
        return;
    g_autoptr(grid) table = grid_new();
    grid_add_column(table, "Guessed", false);
    grid_add_column(table, "because", false);
    for (size_t i = 0; i < result->guess_count; i++) {
        const kiln_guess *guess = &result->guesses[i];
        const int word = (int)strcspn(guess->setting, ".");
        g_autofree char *flag =
            g_strdup_printf("--%.*s %s%s%s", word, guess->setting,
                            guess->setting + word + (guess->setting[word] != '\0'),
                            guess->setting[word] ? "=" : "", guess->value);
        grid_add(table, flag);
        grid_add(table, guess->reason);
    }
    terminal_write("");
    grid_print(table, "");
}

static void print_output_summary(const kiln_output *output)
{
    terminal_print(stdout, STYLE_BOLD, "\n%s", output->name);
    terminal_print(stdout, STYLE_PLAIN, ": %s × %s, sum %s", kiln_format_count(output->count).text,
                   output->type, kiln_format_number(output->sum).text);
    if (output->mismatches)
        terminal_print(stdout, STYLE_PLAIN, ", %s wrong",
                       kiln_format_count(output->mismatches).text);
    if (output->largest_error > 0)
        terminal_print(stdout, STYLE_PLAIN, ", largest error %.3g", output->largest_error);
    if (output->text)
        terminal_print(stdout, STYLE_PLAIN, ", as text: %s", output->text);
    terminal_write("");
}

void report_output(const kiln_output *output, const kiln_table *table)
{
    print_output_summary(output);
    const kiln_table samples = {.rows = (kiln_element *)output->samples,
                                .row_count = output->sample_count};
    table = table ? table : &samples;
    if (table->row_count == 0)
        return;
    const bool shows_expected = output->largest_error > 0 || output->mismatches > 0;
    g_autoptr(grid) rows = grid_new();
    grid_add_column(rows, "index", true);
    for (size_t k = 0; k < table->input_count; k++) {
        g_autofree char *title = g_strconcat(
            table->inputs[k], strcmp(table->inputs[k], output->name) == 0 ? " before" : "", NULL);
        grid_add_column(rows, title, true);
    }
    grid_add_column(rows, output->name, true);
    grid_add_column(rows, shows_expected ? "expected" : "", true);
    grid_add_column(rows, "", false);
    for (size_t i = 0; i < table->row_count; i++) {
        const kiln_element *row = &table->rows[i];
        grid_add(rows,
                 kiln_value_format((kiln_value){KILN_VALUE_UNSIGNED, .natural = row->index}).text);
        for (size_t k = 0; k < table->input_count; k++)
            grid_add(rows, kiln_value_format(table->input_values[i * table->input_count + k]).text);
        grid_add(rows, row->value.kind == KILN_VALUE_NONE ? "unwritten"
                                                          : kiln_value_format(row->value).text);
        grid_add(rows, shows_expected ? kiln_value_format(row->expected).text : "");
        grid_add(rows, row->mismatch ? "✗ wrong" : "");
    }
    grid_print(rows, "  ");
}

static void add_time(grid *table, const char *name, double ns, char *remark)
{
    if (!isnan(ns)) {
        grid_add(table, name);
        grid_add(table, kiln_format_duration(ns).text);
        grid_add(table, remark ? remark : "");
    }
    g_free(remark);
}

static void report_share(const kiln_result *result)
{
    g_autofree char *explanation = kiln_share_explain(result);
    if (explanation)
        print_block(stdout, "Beside the device's peak", explanation);
}

void report_times(const kiln_result *result)
{
    const kiln_times *times = &result->time_ns;
    if (!kiln_status_is_success(result->status) || isnan(times->kernel))
        return;
    const kiln_label local = result->range.local[0] ? kiln_format_sizes(result->range.local)
                                                    : (kiln_label){"the driver's choice"};
    terminal_print(stdout, STYLE_BOLD, "\nTimes");
    terminal_print(stdout, STYLE_PLAIN, " for a range of %s in work-groups of %s\n",
                   kiln_format_sizes(result->range.global).text, local.text);
    g_autoptr(grid) table = grid_new();
    for (int i = 0; i < 3; i++)
        grid_add_column(table, "", i == 1);
    add_time(table, "build", times->build, NULL);
    add_time(table, "upload", times->upload, g_strdup(result->transfer));
    const size_t timed = kiln_size_times(result->repeats, result->launches);
    add_time(table, "kernel", times->kernel,
             timed > 1 ? g_strdup_printf("per launch: median of %s, from %s to %s",
                                         kiln_format_count(timed).text,
                                         kiln_format_duration(times->kernel_min).text,
                                         kiln_format_duration(times->kernel_max).text)
                       : NULL);
    add_time(table, "total", result->launches > 1 ? times->total : NAN,
             g_strdup_printf("for %s launches", kiln_format_count(result->launches).text));
    add_time(table, "download", times->download, NULL);
    add_time(table, "host", times->host,
             g_strdup_printf("the reference on one core; the kernel is %s× as fast",
                             kiln_format_figure(result->speedup).text));
    grid_print(table, "  ");
    report_share(result);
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
    g_autoptr(grid) table = grid_new();
    for (size_t column = 0; column < KILN_COLUMN_COUNT; column++)
        grid_add_column(table, kiln_column_title((kiln_column)column),
                        kiln_column_is_numeric((kiln_column)column));
    for (guint i = 0; i < results->len; i++)
        for (size_t column = 0; column < KILN_COLUMN_COUNT; column++)
            grid_add(table, kiln_column_text((kiln_column)column, results->pdata[i]).text);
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

static int exit_code(const GPtrArray *results)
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
        return exit_code(results);
    }
    g_autofree char *document =
        form == OUTPUT_JSON ? kiln_results_to_json(results) : kiln_results_to_csv(results, ',');
    terminal_write(document);
    for (guint i = 0; i < results->len; i++) {
        const kiln_result *result = results->pdata[i];
        if (result->status > KILN_UNSAFE)
            terminal_print(stderr, STYLE_PLAIN, "kiln: %s\n", result->message);
    }
    return exit_code(results);
}
