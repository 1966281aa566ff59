#include "workbench/report/feedback.h"

#include "base/error.h"
#include "workbench/mark/sheet.h"
#include "workbench/mark/words.h"
#include "workbench/report/parts.h"
#include "workbench/report/source_view.h"
#include "workbench/result/grids.h"

#include <errno.h>

static void write_verdict(GString *html, const kiln_mark *mark)
{
    g_autoptr(kiln_grid) parts = kiln_mark_grid(mark);
    const bool is_solved = mark->status == KILN_VERIFIED;
    kiln_html_add(
        html,
        "<div class=\"verdict %s\">\n<p class=\"headline\"><strong>%s of 100</strong> · %s</p>\n",
        is_solved                    ? "good"
        : kiln_mark_has_failed(mark) ? "bad"
                                     : "warning",
        kiln_format_number(mark->score).text, kiln_mark_title(mark));
    for (guint i = 0; i < mark->notes->len; i++)
        kiln_html_add(html, "<p class=\"quiet\">%s</p>\n", (const char *)mark->notes->pdata[i]);
    g_string_append(html, "</div>\n");
    kiln_html_table(html, parts, "criteria");
}

static void write_outputs(GString *html, const kiln_result *result)
{
    for (const kiln_output *output = result->outputs;
         output < result->outputs + result->output_count; output++) {
        g_autoptr(kiln_grid) rows = kiln_output_grid(output, NULL);
        if (output->mismatches == 0 || !rows || kiln_result_has_fields(result, output->name))
            continue;
        g_autofree char *summary = kiln_output_summary(output);
        kiln_html_add(html, "<p class=\"caption\"><code>%s</code>: %s</p>\n", output->name,
                      summary);
        kiln_html_table(html, rows, "elements");
    }
}

static void write_failing_case(kiln_page *page, const kiln_mark *mark)
{
    const kiln_result *result = mark->result;
    g_autofree char *range = kiln_range_summary(&result->range);
    g_autoptr(kiln_grid) arguments = kiln_arguments_grid(result, mark->experiment->folder);
    kiln_page_section(page, "The smallest failing case");
    kiln_html_add(page->body, "<p class=\"lead\">%s</p>\n<p>%s</p>\n", mark->failing_case,
                  result->message);
    write_outputs(page->body, result);
    kiln_html_add(page->body,
                  "<p class=\"caption\">It had the size n = %s, %s, and these arguments.</p>\n",
                  kiln_format_count(result->n).text, range);
    if (arguments)
        kiln_html_table(page->body, arguments, "arguments");
}

static void write_costs(kiln_page *page, const kiln_costs *costs)
{
    if (costs->finding_count > 0)
        kiln_page_section(page, "What costs most");
    for (size_t i = 0; i < costs->finding_count; i++)
        kiln_html_add(page->body,
                      "<p class=\"finding warning\">%s</p>\n<p class=\"finding note\">%s</p>\n",
                      costs->findings[i].text, costs->findings[i].remedy);
}

static void write_source(kiln_page *page, const kiln_mark *mark, const kiln_costs *costs)
{
    const kiln_source *built = mark->result ? &kiln_result_snapshot(mark->result)->source : NULL;
    const kiln_source_file file = {built && built->file_count ? built->files[0].path : "",
                                   mark->source};
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new();
    for (size_t i = 0; mark->result && i < mark->result->diagnostic_count; i++)
        g_ptr_array_add(diagnostics, (void *)&mark->result->diagnostics[i]);
    kiln_page_section(page, "Your answer");
    kiln_html_source(page->body, &file, "source", diagnostics, costs);
}

static bool make_folder(const char *folder, kiln_error *error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           kiln_refuse(error, "Could not make the folder %s: %s.", folder, g_strerror(errno));
}

bool kiln_feedback_save(const kiln_assignment *assignment, const kiln_answer *answer,
                        const char *path, kiln_error *error)
{
    const kiln_mark *mark = answer->mark;
    const kiln_costs *costs = mark->parts[KILN_CRITERION_LIMITS].grade == KILN_GRADE_FAILED
                                  ? kiln_result_costs(mark->profile)
                                  : NULL;
    g_autoptr(GString) header = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) contents = g_string_new(NULL);
    kiln_page page = {body, contents, 0};
    kiln_html_add(header, "<p class=\"kind\">Feedback</p>\n<h1>%s</h1>\n<p class=\"lead\">%s</p>\n",
                  assignment->title, answer->name);
    write_verdict(body, mark);
    if (mark->failing_case)
        write_failing_case(&page, mark);
    if (costs)
        write_costs(&page, costs);
    if (mark->source)
        write_source(&page, mark, costs);
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, error) &&
           kiln_page_save(&page, answer->name, header->str, path, error);
}

bool kiln_class_check_folder(const char *folder, kiln_error *error)
{
    g_autofree char *sheet = g_build_filename(folder, KILN_SHEET_FILE, NULL);
    return make_folder(folder, error) && kiln_file_check_writable(sheet, error);
}

/* The pages lie as the answers do, so that a course site can take them back. */
static void save_page(const kiln_class *class, kiln_answer *answer, const char *folder)
{
    g_autofree char *name =
        g_strconcat(answer->name, answer->absence ? "feedback.html" : ".html", NULL);
    g_autofree char *path = g_build_filename(folder, KILN_PAGES_FOLDER, name, NULL);
    kiln_error error;
    g_clear_pointer(&answer->page, g_free);
    if (kiln_feedback_save(class->assignment, answer, path, &error))
        answer->page = g_utf8_make_valid(path, -1);
    else
        g_ptr_array_add(class->notes, g_utf8_make_valid(error.message, -1));
}

bool kiln_class_save(kiln_class *class, const char *folder, kiln_error *error)
{
    for (guint i = 0; i < class->marked; i++)
        save_page(class, class->answers->pdata[i], folder);
    g_autofree char *path = g_build_filename(folder, KILN_SHEET_FILE, NULL);
    g_autofree char *sheet = kiln_class_to_csv(class, ',');
    return kiln_file_replace(path, sheet, strlen(sheet), error);
}
