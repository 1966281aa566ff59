#include "workbench/plot/run_names.h"

#include "workbench/plot/charts.h"
#include "workbench/result/format.h"

typedef enum {
    TRAIT_KERNEL,
    TRAIT_VARIANT,
    TRAIT_DEVICE,
    TRAIT_SIZE,
    /* These are told only of runs that the others leave alike. */
    TRAIT_WORK_GROUP,
    TRAIT_TRANSFER,
    TRAIT_LAUNCHES,
    TRAIT_COUNT,
} trait;

static kiln_label framed(const char *before, const char *text, const char *after)
{
    kiln_label label = {""};
    if (text && *text)
        kiln_print(label.text, sizeof label.text, "%s%s%s", before, text, after);
    return label;
}

/* Empty when it is unknown. */
static kiln_label trait_of(const kiln_result *result, trait which)
{
    switch (which) {
    case TRAIT_KERNEL: return framed("", result->kernel, "");
    case TRAIT_VARIANT: return framed("", result->variant, "");
    case TRAIT_SIZE: return framed("n = ", result->n ? kiln_format_count(result->n).text : "", "");
    case TRAIT_DEVICE:
        return framed("", result->device.id ? kiln_device_short_name(&result->device).text : "",
                      "");
    case TRAIT_WORK_GROUP:
        return framed("work-group ",
                      result->range.local[0] ? kiln_format_sizes(result->range.local).text : "",
                      "");
    case TRAIT_TRANSFER: return framed("", result->transfer, "");
    default:
        return framed("", result->launches > 1 ? kiln_format_count(result->launches).text : "",
                      " launches");
    }
}

static bool differs(const GPtrArray *results, trait which)
{
    for (guint i = 1; i < results->len; i++)
        if (strcmp(trait_of(results->pdata[0], which).text,
                   trait_of(results->pdata[i], which).text) != 0)
            return true;
    return false;
}

static void append_part(GString *name, const char *part)
{
    if (*part)
        g_string_append_printf(name, "%s%s", name->len ? " · " : "", part);
}

static void add_trait(kiln_plot *plot, GPtrArray *names, const GPtrArray *results, trait which)
{
    for (guint i = 0; i < results->len; i++) {
        g_autoptr(GString) name = g_string_new(names->pdata[i]);
        append_part(name, trait_of(results->pdata[i], which).text);
        names->pdata[i] = (char *)kiln_plot_text(plot, "%s", name->str);
    }
}

static bool all_differ(const GPtrArray *names)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++)
        if (!g_hash_table_add(seen, names->pdata[i]))
            return false;
    return true;
}

static void add_tags(kiln_plot *plot, GPtrArray *names, const char *const *tags)
{
    const bool numbers = !tags && !all_differ(names);
    for (guint i = 0; i < names->len; i++) {
        const char *name = tags && strchr(tags[i], ' ') ? "" : names->pdata[i];
        const char *tag = tags ? tags[i] : numbers ? kiln_plot_text(plot, "#%u", i + 1) : "";
        names->pdata[i] = (char *)kiln_plot_text(plot, "%s%s%s", tag, *tag && *name ? " " : "",
                                                 *tag || *name ? name : "run");
    }
}

/* By the traits before `end`. */
static kiln_run_names name_by(kiln_plot *plot, const GPtrArray *results, const char *const *tags,
                              trait end)
{
    kiln_run_names names = {.each = g_ptr_array_new()};
    if (results->len == 0)
        return names;
    for (guint i = 0; i < results->len; i++)
        g_ptr_array_add(names.each, (char *)"");
    const kiln_result *first = results->pdata[0];
    g_autoptr(GString) shared = g_string_new(NULL);
    for (trait which = TRAIT_KERNEL; which < end; which++) {
        const bool is_minor = which >= TRAIT_WORK_GROUP;
        if (differs(results, which) && !(is_minor && all_differ(names.each)))
            add_trait(plot, names.each, results, which);
        else if (which != TRAIT_KERNEL && !is_minor)
            append_part(shared, trait_of(first, which).text);
    }
    if (results->len == 1)
        add_trait(plot, names.each, results, first->variant ? TRAIT_VARIANT : TRAIT_KERNEL);
    add_tags(plot, names.each, tags);
    if (!differs(results, TRAIT_KERNEL) && *first->kernel)
        names.kernel = kiln_plot_text(plot, "%s", first->kernel);
    names.shared = shared->len ? kiln_plot_text(plot, "%s", shared->str) : NULL;
    return names;
}

kiln_run_names kiln_name_runs(kiln_plot *plot, const GPtrArray *results, const char *const *tags)
{
    return name_by(plot, results, tags, TRAIT_COUNT);
}

kiln_run_names kiln_name_lines(kiln_plot *plot, const GPtrArray *results)
{
    return name_by(plot, results, NULL, TRAIT_SIZE);
}

void kiln_run_names_clear(kiln_run_names *names)
{
    g_clear_pointer(&names->each, g_ptr_array_unref);
}

void kiln_plot_set_heading(kiln_plot *plot, const kiln_run_names *names, const char *subject)
{
    plot->title = names->kernel
                      ? kiln_plot_text(plot, "%s: %s", names->kernel, subject)
                      : kiln_plot_text(plot, "%c%s", g_ascii_toupper(*subject), subject + 1);
    plot->subtitle = names->shared;
}

static bool go_by_titles(const GPtrArray *experiments)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < experiments->len; i++) {
        const kiln_experiment *experiment = experiments->pdata[i];
        const char *title = experiment ? kiln_experiment_get(experiment, "title") : NULL;
        if (!title || !g_hash_table_add(seen, (char *)title))
            return false;
    }
    return experiments->len > 1;
}

GStrv kiln_chart_tags(const GPtrArray *experiments, const guint *numbers)
{
    const bool titled = go_by_titles(experiments);
    GStrv tags = g_new0(char *, experiments->len + 1);
    for (guint i = 0; i < experiments->len; i++)
        tags[i] =
            g_strdup_printf("#%u%s%s", numbers ? numbers[i] : i + 1, titled ? " " : "",
                            titled ? kiln_experiment_get(experiments->pdata[i], "title") : "");
    return tags;
}
