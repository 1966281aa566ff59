#include "workbench/result/grids.h"

#include "base/size.h"
#include "model/value.h"
#include "workbench/experiment/paths.h"
#include "workbench/result/format.h"
#include "workbench/result/runs.h"

#include <math.h>

kiln_grid *kiln_guess_grid(const kiln_result *result)
{
    if (result->guess_count == 0 || result->status == KILN_REFUSED)
        return NULL;
    kiln_grid *table = kiln_grid_new();
    kiln_grid_add_column(table, "Guessed", false);
    kiln_grid_add_column(table, "because", false);
    for (size_t i = 0; i < result->guess_count; i++) {
        const kiln_guess *guess = &result->guesses[i];
        const int word = (int)strcspn(guess->setting, ".");
        g_autofree char *flag =
            g_strdup_printf("--%.*s %s%s%s", word, guess->setting,
                            guess->setting + word + (guess->setting[word] != '\0'),
                            guess->setting[word] ? "=" : "", guess->value);
        kiln_grid_add(table, flag);
        kiln_grid_add(table, guess->reason);
    }
    return table;
}

static const char *contents_of(const kiln_result *result, const kiln_argument *argument)
{
    if (g_strcmp0(argument->value, "0") == 0 && kiln_result_has_fields(result, argument->name))
        return "by field";
    return argument->value                          ? argument->value
           : argument->kind == KILN_PARAMETER_LOCAL ? "local memory"
           : argument->count                        ? "output"
                                                    : "";
}

kiln_grid *kiln_arguments_grid(const kiln_result *result, const char *folder)
{
    if (result->argument_count == 0)
        return NULL;
    kiln_grid *table = kiln_grid_new();
    kiln_grid_add_column(table, "Argument", false);
    kiln_grid_add_column(table, "Type", false);
    kiln_grid_add_column(table, "Count", true);
    kiln_grid_add_column(table, "Value", false);
    for (size_t i = 0; i < result->argument_count; i++) {
        const kiln_argument *argument = &result->arguments[i];
        g_autofree char *contents = kiln_paths_shorten(contents_of(result, argument), folder);
        kiln_grid_add(table, argument->name);
        kiln_grid_add(table, argument->type);
        kiln_grid_add(table, argument->count ? kiln_format_count(argument->count).text : "");
        kiln_grid_add(table, kiln_format_excerpt(contents).text);
    }
    return table;
}

char *kiln_output_summary(const kiln_output *output)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s × %s, sum %s", kiln_format_count(output->count).text, output->type,
                    kiln_format_number(output->sum).text);
    if (output->mismatches)
        g_string_append_printf(line, ", %s wrong", kiln_format_count(output->mismatches).text);
    if (output->largest_error > 0)
        g_string_append_printf(line, ", largest error %.3g", output->largest_error);
    if (output->text)
        g_string_append_printf(line, ", as text: %s", output->text);
    return g_string_free(line, FALSE);
}

/* Or fields of the same. */
static bool is_same_array(const char *one, const char *other)
{
    return strcspn(one, ".") == strcspn(other, ".") && strncmp(one, other, strcspn(one, ".")) == 0;
}

kiln_grid *kiln_output_grid(const kiln_output *output, const kiln_table *table)
{
    const kiln_table samples = {.rows = (kiln_element *)output->samples,
                                .row_count = output->sample_count};
    table = table ? table : &samples;
    if (table->row_count == 0)
        return NULL;
    const bool shows_expected = output->largest_error > 0 || output->mismatches > 0;
    kiln_grid *rows = kiln_grid_new();
    kiln_grid_add_column(rows, "index", true);
    for (size_t k = 0; k < table->input_count; k++) {
        g_autofree char *title = g_strconcat(
            table->inputs[k], is_same_array(table->inputs[k], output->name) ? " before" : "", NULL);
        kiln_grid_add_column(rows, title, true);
    }
    kiln_grid_add_column(rows, output->name, true);
    kiln_grid_add_column(rows, shows_expected ? "expected" : "", true);
    kiln_grid_add_column(rows, "", false);
    for (size_t i = 0; i < table->row_count; i++) {
        const kiln_element *row = &table->rows[i];
        kiln_grid_add(
            rows, kiln_value_format((kiln_value){KILN_VALUE_UNSIGNED, .natural = row->index}).text);
        for (size_t k = 0; k < table->input_count; k++)
            kiln_grid_add(rows,
                          kiln_value_format(table->input_values[i * table->input_count + k]).text);
        kiln_grid_add(rows, row->value.kind == KILN_VALUE_NONE
                                ? "unwritten"
                                : kiln_value_format(row->value).text);
        kiln_grid_add(rows, shows_expected ? kiln_value_format(row->expected).text : "");
        kiln_grid_add(rows, row->mismatch ? "✗ wrong" : "");
        if (row->mismatch)
            kiln_grid_mark_fault(rows);
    }
    return rows;
}

char *kiln_range_summary(const kiln_range *range)
{
    const kiln_label local =
        range->local[0] ? kiln_format_sizes(range->local) : (kiln_label){"the driver's choice"};
    GString *line = g_string_new(NULL);
    g_string_printf(line, "a range of %s in work-groups of %s",
                    kiln_format_sizes(range->global).text, local.text);
    g_string_replace(line, ",", "×", 0); /* 48,768 would read as one number */
    return g_string_free(line, FALSE);
}

static void add_time(kiln_grid *table, const char *name, double ns, char *remark)
{
    if (!isnan(ns)) {
        kiln_grid_add(table, name);
        kiln_grid_add(table, kiln_format_duration(ns).text);
        kiln_grid_add(table, remark ? remark : "");
    }
    g_free(remark);
}

kiln_grid *kiln_times_grid(const kiln_result *result)
{
    const kiln_times *times = &result->time_ns;
    if (!kiln_result_is_timed(result))
        return NULL;
    kiln_grid *table = kiln_grid_new();
    for (int i = 0; i < 3; i++)
        kiln_grid_add_column(table, "", i == 1);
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
    return table;
}

kiln_grid *kiln_runs_grid(const GPtrArray *results, const guint *numbers)
{
    kiln_grid *table = kiln_grid_new();
    if (numbers)
        kiln_grid_add_column(table, "#", true);
    for (size_t column = 0; column < KILN_COLUMN_COUNT; column++)
        kiln_grid_add_column(table, kiln_column_title((kiln_column)column),
                             kiln_column_is_numeric((kiln_column)column));
    for (guint i = 0; i < results->len; i++) {
        const kiln_result *result = results->pdata[i];
        if (numbers)
            kiln_grid_add(table, kiln_format_count(numbers[i]).text);
        for (size_t column = 0; column < KILN_COLUMN_COUNT; column++)
            kiln_grid_add(table, kiln_column_text((kiln_column)column, result).text);
        if (!kiln_status_is_success(result->status))
            kiln_grid_mark_fault(table);
    }
    return table;
}
