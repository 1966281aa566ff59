#include "cli/commands.h"
#include "cli/grid.h"
#include "cli/terminal.h"
#include "workbench/lesson/lesson.h"
#include "workbench/result/csv.h"
#include "workbench/result/json.h"

#include <kiln/sample.h>

/* A sample with its variants, or a lesson with its experiments. */
typedef struct {
    const char *name;
    const char *about;
    GStrv parts;
} entry;

typedef struct {
    const char *member; /* of the JSON document */
    const char *fields[3];
    const char *titles[3];
} section;

static const section of_samples = {
    "samples", {"name", "summary", "variants"}, {"Sample", "Does", "Variants"}};
static const section of_lessons = {
    "lessons", {"name", "title", "experiments"}, {"Lesson", "Title", "Experiments"}};

static void clear_entry(void *data)
{
    g_strfreev(((entry *)data)->parts);
}

static GArray *entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

static GArray *list_samples(void)
{
    GArray *entries = entries_new();
    for (const kiln_sample *sample; (sample = kiln_sample_at(entries->len));) {
        g_autoptr(GStrvBuilder) variants = g_strv_builder_new();
        for (size_t i = 0; kiln_sample_variant(sample, i); i++)
            g_strv_builder_add(variants, kiln_sample_variant(sample, i));
        const entry added = {kiln_sample_name(sample), kiln_sample_summary(sample),
                             g_strv_builder_end(variants)};
        g_array_append_val(entries, added);
    }
    return entries;
}

static GArray *list_lessons(const GPtrArray *lessons)
{
    GArray *entries = entries_new();
    for (guint i = 0; i < lessons->len; i++) {
        const kiln_lesson *lesson = lessons->pdata[i];
        const entry added = {kiln_base_name(lesson->folder), lesson->text->title,
                             kiln_lesson_dup_names(lesson)};
        g_array_append_val(entries, added);
    }
    return entries;
}

static void add_to_json(JsonObject *content, const section *kind, const GArray *entries)
{
    JsonArray *items = json_array_new();
    for (guint i = 0; i < entries->len; i++) {
        const entry *one = &g_array_index(entries, entry, i);
        JsonObject *item = json_object_new();
        json_object_set_string_member(item, kind->fields[0], one->name);
        json_object_set_string_member(item, kind->fields[1], one->about);
        json_object_set_member(item, kind->fields[2],
                               kiln_json_texts(one->parts, g_strv_length(one->parts)));
        json_array_add_object_element(items, item);
    }
    json_object_set_array_member(content, kind->member, items);
}

static void print_json(const GArray *samples, const GArray *lessons)
{
    JsonObject *content = json_object_new();
    add_to_json(content, &of_samples, samples);
    add_to_json(content, &of_lessons, lessons);
    g_autofree char *document = kiln_json_document(content);
    terminal_write(document);
}

static void print_csv(const GArray *samples)
{
    g_autoptr(GString) csv = g_string_new("name,summary,variants\n");
    for (guint i = 0; i < samples->len; i++) {
        const entry *one = &g_array_index(samples, entry, i);
        g_autofree char *parts = g_strjoinv(" ", one->parts);
        kiln_csv_append_text(csv, one->name, ',');
        kiln_csv_append_text(csv, one->about, ',');
        kiln_csv_append_text(csv, parts, ',');
        g_string_append_c(csv, '\n');
    }
    terminal_write(csv->str);
}

static void print_table(const section *kind, const GArray *entries)
{
    g_autoptr(kiln_grid) table = kiln_grid_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kind->titles); i++)
        kiln_grid_add_column(table, kind->titles[i], false);
    for (guint i = 0; i < entries->len; i++) {
        const entry *one = &g_array_index(entries, entry, i);
        g_autofree char *parts = g_strjoinv(" ", one->parts);
        kiln_grid_add(table, one->name);
        kiln_grid_add(table, one->about);
        kiln_grid_add(table, parts);
    }
    grid_print(table, "");
    terminal_write("");
}

int command_list(const options *parsed)
{
    g_autoptr(GPtrArray) built_in = kiln_lessons_built_in();
    g_autoptr(GArray) samples = list_samples();
    g_autoptr(GArray) lessons = list_lessons(built_in);
    if (parsed->form == OUTPUT_JSON) {
        print_json(samples, lessons);
    } else if (parsed->form == OUTPUT_CSV) {
        print_csv(samples);
    } else {
        print_table(&of_samples, samples);
        print_table(&of_lessons, lessons);
        terminal_write(
            "“kiln run 05-coalescing” runs a lesson's comparison, and “kiln run "
            "05-coalescing/rows”\none experiment. The texts are in the window, under Lessons.");
    }
    return 0;
}
