#include "workbench/capture/tables.h"

#include "workbench/result/format.h"

char *kiln_capture_headline(const kiln_capture *capture)
{
    size_t launches = 0;
    double total_ns = 0;
    for (size_t i = 0; i < capture->kernel_count; i++) {
        launches += capture->kernels[i].launches;
        total_ns += capture->kernels[i].total_ns;
    }
    GString *text = g_string_new(launches ? NULL : "No kernel was launched");
    if (launches)
        g_string_printf(text, "%s kernel%s · %s launch%s · %s in kernels, of %s",
                        kiln_format_count(capture->kernel_count).text,
                        kiln_plural(capture->kernel_count), kiln_format_count(launches).text,
                        launches == 1 ? "" : "es", kiln_format_duration(total_ns).text,
                        kiln_format_duration(capture->wall_ns).text);
    if (capture->signal)
        g_string_append_printf(text, " · the program was ended: %s", capture->signal);
    else if (capture->exit_status)
        g_string_append_printf(text, " · the program exited with %zu", capture->exit_status);
    return g_string_free(text, FALSE);
}

static kiln_grid *grid_of(const char *const *titles, size_t figures)
{
    kiln_grid *grid = kiln_grid_new();
    for (size_t i = 0; titles[i]; i++)
        kiln_grid_add_column(grid, titles[i], i > 0 && i <= figures);
    return grid;
}

static char *describe_saved(const kiln_captured_kernel *kernel)
{
    if (kernel->experiment_count == 0)
        return g_strdup("not saved");
    g_autofree char *first = g_path_get_dirname(kernel->experiments[0]);
    g_autofree char *more = kernel->experiment_count > 1
                                ? g_strdup_printf(" and %zu more", kernel->experiment_count - 1)
                                : g_strdup("");
    return g_strconcat(first, more, kernel->varies ? " (varies)" : "", NULL);
}

kiln_grid *kiln_capture_kernel_grid(const kiln_capture *capture)
{
    kiln_grid *grid = grid_of(
        (const char *const[]){"Kernel", "Launches", "Total", "Median", "Share", "Saved as", NULL},
        4);
    for (const kiln_captured_kernel *kernel = capture->kernels;
         kernel < capture->kernels + capture->kernel_count; kernel++) {
        g_autofree char *saved = describe_saved(kernel);
        kiln_grid_add(grid, kernel->name);
        kiln_grid_add(grid, kiln_format_count(kernel->launches).text);
        kiln_grid_add(grid, kiln_format_duration(kernel->total_ns).text);
        kiln_grid_add(grid, kiln_format_duration(kernel->median_ns).text);
        kiln_grid_add(grid, kiln_format_percent(kernel->share).text);
        kiln_grid_add(grid, saved);
    }
    return grid;
}

kiln_grid *kiln_capture_activity_grid(const kiln_capture *capture)
{
    if (capture->activity_count == 0)
        return NULL;
    kiln_grid *grid = grid_of((const char *const[]){"Besides", "Count", "Total", "Data", NULL}, 3);
    for (const kiln_captured_activity *each = capture->activities;
         each < capture->activities + capture->activity_count; each++) {
        kiln_grid_add(grid, each->kind);
        kiln_grid_add(grid, kiln_format_count(each->count).text);
        kiln_grid_add(grid, kiln_format_duration(each->total_ns).text);
        kiln_grid_add(grid, each->bytes ? kiln_format_bytes(each->bytes).text : "");
    }
    return grid;
}

static void add_taken(GStrvBuilder *lines, char *line)
{
    g_strv_builder_add(lines, line);
    g_free(line);
}

GStrv kiln_capture_describe_failures(const kiln_capture *capture)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (const kiln_failed_call *call = capture->failures;
         call < capture->failures + capture->failure_count; call++) {
        g_autofree char *often =
            call->count > 1 ? g_strdup_printf(" %s times", kiln_format_count(call->count).text)
                            : g_strdup("");
        add_taken(lines,
                  g_strdup_printf("%s%s%s failed%s with %s. %s", call->call,
                                  call->kernel ? " for " : "", call->kernel ? call->kernel : "",
                                  often, call->error, call->explanation));
    }
    return g_strv_builder_end(lines);
}

/* Kernels that share a reason share a line. */
static void add_reason(GStrvBuilder *lines, const kiln_capture *capture, size_t first)
{
    const char *reason = capture->kernels[first].why_not;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < capture->kernel_count; i++) {
        if (g_strcmp0(capture->kernels[i].why_not, reason) != 0)
            continue;
        if (i < first)
            return;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", capture->kernels[i].name);
    }
    add_taken(lines, g_strdup_printf("%s: %s", names->str, reason));
}

GStrv kiln_capture_remarks(const kiln_capture *capture)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (size_t i = 0; i < capture->kernel_count; i++) {
        if (capture->kernels[i].why_not)
            add_reason(lines, capture, i);
        for (size_t k = 0; k < capture->kernels[i].note_count; k++)
            g_strv_builder_add(lines, capture->kernels[i].notes[k]);
    }
    for (size_t i = 0; i < capture->note_count; i++)
        g_strv_builder_add(lines, capture->notes[i]);
    return g_strv_builder_end(lines);
}
