/* A profile: its findings, the pictures that matter, and its tables. */
#include "workbench/inside/words.h"
#include "workbench/plot/inside_charts.h"
#include "workbench/report/parts.h"

#define MOST_PICTURES 4

static void write_picture(GString *html, const kiln_costs *costs, const kiln_access_cost *access,
                          GPtrArray *shown)
{
    if (!access || shown->len == MOST_PICTURES || g_ptr_array_find(shown, access, NULL))
        return;
    g_ptr_array_add(shown, (void *)access);
    kiln_html_plot(html,
                   kiln_chart_request(costs, access, kiln_access_worst_example(access), NULL));
}

static void write_findings(GString *html, const kiln_report_entry *entry, const kiln_costs *costs)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (size_t i = 0; i < costs->finding_count; i++) {
        const kiln_cost_finding *finding = &costs->findings[i];
        kiln_html_add(html, "<p class=\"finding warning\">%s</p>\n<p class=\"finding note\">",
                      finding->text);
        if (kiln_entry_line_costs(entry))
            kiln_write_place(html, entry, finding->file, finding->line);
        kiln_html_add(html, "%s</p>\n", finding->remedy);
        write_picture(html, costs, kiln_finding_access(costs, finding), shown);
    }
    if (costs->finding_count == 0)
        kiln_html_add(html, "<p>%s</p>\n", KILN_NO_FINDINGS);
    write_picture(html, costs, kiln_costs_main_access(costs), shown);
}

/* Takes over `table`. */
static void write_table(GString *html, const char *title, kiln_grid *table, const char *style)
{
    g_autoptr(kiln_grid) owned = table;
    if (kiln_grid_rows(owned) < 2)
        return;
    kiln_html_add(html, "<p class=\"caption\"><b>%s</b></p>\n", title);
    kiln_html_table(html, owned, style);
}

const kiln_costs *kiln_entry_costs(const kiln_report_entry *entry)
{
    return entry->profile ? kiln_result_costs(entry->profile) : NULL;
}

const kiln_costs *kiln_entry_line_costs(const kiln_report_entry *entry)
{
    const kiln_costs *costs = kiln_entry_costs(entry);
    return costs &&
                   kiln_result_snapshot(entry->profile)->source.hash == entry->snapshot->source.hash
               ? costs
               : NULL;
}

void kiln_write_profile(GString *html, const kiln_report_entry *entry)
{
    const kiln_result *profile = entry->profile;
    const kiln_costs *costs = kiln_result_costs(profile);
    g_autofree char *model = kiln_costs_describe_model(costs);
    kiln_html_add(html, "<p>Nothing here is measured. The model of a GPU has %s.</p>\n", model);
    if (!kiln_entry_is_profile(entry)) { /* or its verdict has these */
        kiln_html_add(html, "<p class=\"quiet\">%s</p>\n", profile->message);
        for (size_t i = 0; i < profile->note_count; i++)
            kiln_html_add(html, "<p class=\"quiet\">Note: %s</p>\n", profile->notes[i]);
    }
    write_findings(html, entry, costs);
    write_table(html, "Memory", kiln_costs_access_grid(costs), "accesses");
    write_table(html, "Lines", kiln_costs_line_grid(costs), "lines");
    write_table(html, "One launch", kiln_costs_total_grid(costs), "totals");
}
