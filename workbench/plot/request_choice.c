/* Which requests to show. */
#include "workbench/plot/inside_charts.h"
#include "workbench/plot/run_names.h"

const kiln_access_cost *kiln_finding_access(const kiln_costs *costs,
                                            const kiln_cost_finding *finding)
{
    const kiln_access_cost *dearest = NULL;
    for (size_t i = 0; i < costs->access_count; i++) {
        const kiln_access_cost *access = &costs->accesses[i];
        const bool is_meant =
            !finding ||
            (access->line == finding->line && g_str_equal(access->file, finding->file) &&
             (!finding->array || g_str_equal(access->array, finding->array)));
        if (is_meant && (!dearest || access->cost_share > dearest->cost_share))
            dearest = access;
    }
    return dearest;
}

static const kiln_access_cost *find_blamed(const kiln_costs *costs)
{
    const kiln_access_cost *blamed = NULL;
    for (size_t i = 0; costs && !blamed && i < costs->finding_count; i++)
        blamed = kiln_finding_access(costs, &costs->findings[i]);
    return blamed;
}

const kiln_access_cost *kiln_costs_main_access(const kiln_costs *costs)
{
    const kiln_access_cost *blamed = find_blamed(costs);
    return blamed ? blamed : kiln_finding_access(costs, NULL);
}

static double waste_of(const kiln_access_cost *access, const kiln_warp_request *request)
{
    return (access->kind == KILN_MOVE_ATOMIC ? (double)request->collisions : 0) +
           (access->space == KILN_IN_LOCAL
                ? request->conflict_ways
                : (double)request->sectors - (double)request->ideal_sectors);
}

size_t kiln_access_worst_example(const kiln_access_cost *access)
{
    size_t worst = 0;
    for (size_t i = 1; i < access->example_count; i++)
        if (waste_of(access, &access->examples[i]) > waste_of(access, &access->examples[worst]))
            worst = i;
    return worst;
}

static bool is_named(const kiln_access_cost *access, const char *which)
{
    return g_str_equal(access->array, which) ||
           g_str_equal(kiln_format_number((double)access->line).text, which);
}

/* What is wrong in the nearest other profile, an earlier one first. */
static const kiln_access_cost *find_contrast(const GPtrArray *profiles, guint index)
{
    const kiln_access_cost *blamed = NULL;
    for (guint i = 0; !blamed && i < profiles->len; i++)
        blamed = find_blamed(kiln_result_costs(profiles->pdata[i <= index ? index - i : i]));
    return blamed;
}

/* A profile with nothing amiss shows how it does what another does badly. */
static const kiln_access_cost *choose(const GPtrArray *profiles, guint index, const char *which)
{
    const kiln_costs *costs = kiln_result_costs(profiles->pdata[index]);
    const kiln_access_cost *blamed = find_blamed(costs), *dearest = NULL;
    if (blamed && (!which || is_named(blamed, which)))
        return blamed;
    const kiln_access_cost *contrast = find_contrast(profiles, index);
    bool is_like = false;
    for (size_t i = 0; i < costs->access_count; i++) {
        const kiln_access_cost *each = &costs->accesses[i];
        const bool like =
            contrast && each->kind == contrast->kind && g_str_equal(each->array, contrast->array);
        if ((which && !is_named(each, which)) || like < is_like)
            continue;
        if (!dearest || like > is_like || each->cost_share > dearest->cost_share)
            dearest = each;
        is_like = like;
    }
    return dearest;
}

static const char *describe_choice(kiln_plot *plot, const kiln_costs *costs, const char *which)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (size_t i = 0; i < costs->access_count; i++) {
        const char *one = kiln_plot_text(plot, "“%s” on line %zu", costs->accesses[i].array,
                                         costs->accesses[i].line);
        if (!g_ptr_array_find_with_equal_func(known, one, g_str_equal, NULL))
            g_ptr_array_add(known, (void *)one);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)known->pdata);
    return kiln_plot_text(plot, "No access has the line or the array “%s”. The kernel uses %s.",
                          kiln_format_excerpt(which).text, list);
}

static kiln_plot *chart_profile(const GPtrArray *profiles, guint index, const char *tag,
                                const char *which)
{
    const kiln_result *profile = profiles->pdata[index];
    const kiln_costs *costs = kiln_result_costs(profile);
    const kiln_access_cost *access = costs ? choose(profiles, index, which) : NULL;
    kiln_plot *plot =
        kiln_chart_request(costs, access, access ? kiln_access_worst_example(access) : 0, tag);
    if (!costs)
        plot->message = kiln_plot_text(plot, "%s", profile->message);
    else if (!access && which && costs->access_count > 0)
        plot->message = describe_choice(plot, costs, which);
    return plot;
}

kiln_plot *kiln_chart_requests(const GPtrArray *profiles, const char *const *tags,
                               const char *which)
{
    g_autoptr(kiln_plot) whole = kiln_plot_new();
    g_auto(kiln_run_names) names = kiln_name_runs(whole, profiles, tags);
    bool has_picture = false;
    for (guint i = 0; i < profiles->len; i++) {
        kiln_plot *panel = chart_profile(profiles, i, names.each->pdata[i], which);
        has_picture |= !panel->message;
        kiln_plot_add_panel(whole, panel);
    }
    if (profiles->len == 0)
        whole->message = "Nothing was profiled.";
    else if (profiles->len == 1 || !has_picture)
        return g_ptr_array_steal_index(whole->panels, 0);
    return g_steal_pointer(&whole);
}
