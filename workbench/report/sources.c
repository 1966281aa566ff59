/* Each different source once, and what points into it. */
#include "base/text.h"
#include "model/experiment.h"
#include "source/build_log.h"
#include "workbench/experiment/paths.h"
#include "workbench/report/parts.h"
#include "workbench/report/source_view.h"

char *kiln_entry_folder(const kiln_report_entry *entry)
{
    const char *path = kiln_experiment_text(entry->experiment, KILN_KEY_SOURCE, NULL);
    return path ? g_path_get_dirname(path) : NULL;
}

char *kiln_entry_shorten(const kiln_report_entry *entry, const char *text)
{
    g_autofree char *folder = kiln_entry_folder(entry);
    return kiln_paths_shorten(text, folder);
}

static char *file_id(const kiln_report_entry *entry, size_t file)
{
    return g_strdup_printf("source-%u-%zu", entry->listing, file);
}

static gboolean has_same_path(const void *a, const void *b)
{
    return g_str_equal(((const kiln_source_file *)a)->path, ((const kiln_source_file *)b)->path);
}

/* The source's, then those that only the reference kernel has. */
static GPtrArray *list_files(const kiln_report_entry *entry)
{
    const kiln_source *const sources[] = {&entry->snapshot->source, &entry->snapshot->reference};
    GPtrArray *files = g_ptr_array_new();
    for (size_t k = 0; k < G_N_ELEMENTS(sources); k++)
        for (size_t i = 0; i < sources[k]->file_count; i++)
            if (!g_ptr_array_find_with_equal_func(files, &sources[k]->files[i], has_same_path,
                                                  NULL))
                g_ptr_array_add(files, (void *)&sources[k]->files[i]);
    return files;
}

void kiln_write_place(GString *html, const kiln_report_entry *entry, const char *path, size_t line)
{
    g_autoptr(GPtrArray) files = list_files(entry);
    const kiln_label number = kiln_format_number((double)line);
    for (guint i = 0; i < files->len; i++) {
        const kiln_source_file *file = files->pdata[i];
        g_autofree char *id = file_id(entry, i);
        if (line && strcmp(file->path, path) == 0)
            kiln_html_add(html, "<a href=\"#%s-%s\">%s, line %s</a>: ", id, number.text,
                          kiln_base_name(path), number.text);
    }
}

void kiln_write_findings(GString *html, const kiln_report_entry *entry)
{
    for (size_t i = 0; i < entry->result->diagnostic_count; i++) {
        const kiln_diagnostic *found = &entry->result->diagnostics[i];
        const char *severity = kiln_severity_name(found->severity);
        kiln_html_add(html, "<p class=\"finding %s\">", severity);
        kiln_write_place(html, entry, found->file, found->line);
        kiln_html_add(html, "<b>%s:</b> %s</p>\n", severity, found->text);
    }
}

static gboolean is_same_diagnostic(const void *a, const void *b)
{
    const kiln_diagnostic *first = a, *second = b;
    return first->line == second->line && strcmp(first->file, second->file) == 0 &&
           strcmp(first->text, second->text) == 0;
}

static void gather_diagnostics(GPtrArray *diagnostics, const kiln_result *result)
{
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const kiln_diagnostic *found = &result->diagnostics[i];
        if (!g_ptr_array_find_with_equal_func(diagnostics, found, is_same_diagnostic, NULL))
            g_ptr_array_add(diagnostics, (void *)found);
    }
}

static void write_listing(GString *html, const kiln_report *report, const kiln_report_entry *first)
{
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new();
    g_autoptr(GString) users = g_string_new(NULL);
    for (guint i = 0; i < report->entries->len; i++) {
        const kiln_report_entry *entry = report->entries->pdata[i];
        if (entry->listing != first->listing)
            continue;
        gather_diagnostics(diagnostics, entry->result);
        g_string_append_printf(users, "%s#%u", users->len ? ", " : " for ", entry->number);
    }
    g_autoptr(GPtrArray) files = list_files(first);
    for (guint i = 0; i < files->len; i++) {
        const kiln_source_file *file = files->pdata[i];
        g_autofree char *id = file_id(first, i);
        g_autofree char *name = kiln_entry_shorten(first, file->path);
        kiln_html_add(html, "<p class=\"caption\" id=\"%s\"><code>%s</code>%s</p>\n", id, name,
                      report->listings > 1 ? users->str : "");
        kiln_html_source(html, file, id, diagnostics, kiln_entry_line_costs(first));
    }
}

void kiln_write_sources(kiln_page *page, const kiln_report *report)
{
    if (report->listings > 0)
        kiln_page_section(page, "Source");
    for (guint i = 0, next = 1; i < report->entries->len; i++) {
        const kiln_report_entry *entry = report->entries->pdata[i];
        if (entry->listing != next)
            continue;
        write_listing(page->body, report, entry);
        next++;
    }
}
