#include "cli/commands.h"
#include "cli/grid.h"
#include "cli/terminal.h"
#include "workbench/lesson.h"
#include "workbench/result_json.h"
#include "workbench/runs.h"

static char *join_variants(const kiln_sample *sample)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; kiln_sample_variant(sample, i); i++)
        g_string_append_printf(names, "%s%s", i ? " " : "", kiln_sample_variant(sample, i));
    return g_string_free(names, FALSE);
}

static void print_lessons(const GPtrArray *lessons)
{
    g_autoptr(kiln_grid) table = kiln_grid_new();
    kiln_grid_add_column(table, "Lesson", false);
    kiln_grid_add_column(table, "Title", false);
    kiln_grid_add_column(table, "Experiments", false);
    for (guint i = 0; i < lessons->len; i++) {
        const kiln_lesson *lesson = lessons->pdata[i];
        kiln_grid_add(table, kiln_base_name(lesson->folder));
        kiln_grid_add(table, lesson->text->title);
        g_auto(GStrv) names = kiln_lesson_dup_names(lesson);
        g_autofree char *joined = g_strjoinv(" ", names);
        kiln_grid_add(table, joined);
    }
    terminal_print(stdout, STYLE_PLAIN, "\n");
    grid_print(table, "");
    terminal_write(
        "\n“kiln run 05-coalescing” runs a lesson's comparison, and “kiln run "
        "05-coalescing/rows”\none experiment. The texts are in the window, under Lessons.");
}

int command_list(const options *parsed)
{
    g_autoptr(kiln_grid) table = kiln_grid_new();
    kiln_grid_add_column(table, "Sample", false);
    kiln_grid_add_column(table, "Does", false);
    kiln_grid_add_column(table, "Variants", false);
    g_autoptr(GString) csv = g_string_new("name,summary,variants\n");
    for (size_t i = 0; kiln_sample_at(i); i++) {
        const kiln_sample *sample = kiln_sample_at(i);
        g_autofree char *variants = join_variants(sample);
        const char *const cells[] = {kiln_sample_name(sample), kiln_sample_summary(sample),
                                     variants};
        for (size_t k = 0; k < G_N_ELEMENTS(cells); k++) {
            kiln_grid_add(table, cells[k]);
            kiln_csv_append_text(csv, cells[k], ',');
        }
        g_string_append_c(csv, '\n');
    }
    g_autoptr(GPtrArray) lessons = kiln_lessons_built_in();
    g_autofree char *json = parsed->form == OUTPUT_JSON ? kiln_catalog_to_json(lessons) : NULL;
    if (parsed->form == OUTPUT_TEXT) {
        grid_print(table, "");
        print_lessons(lessons);
    } else {
        terminal_write(json ? json : csv->str);
    }
    return 0;
}
