/* What a request's picture says. */
#include "workbench/inside/words.h"
#include "workbench/plot/inside_charts.h"
#include "workbench/plot/request_view.h"

static kiln_request_view *view_of(kiln_plot *plot, const kiln_costs *costs,
                                  const kiln_access_cost *access, const kiln_warp_request *request)
{
    kiln_request_view *view = g_new(kiln_request_view, 1);
    *view = (kiln_request_view){
        {access->space == KILN_IN_LOCAL ? kiln_draw_banks : kiln_draw_sectors, g_free,
         .height = 440},
        costs->model,
        access->space,
        access->kind == KILN_MOVE_ATOMIC,
        kiln_plot_text(plot, "%s", access->array),
        MAX(access->element_size, 1),
        access->count,
        .size = MAX(request->size, 1),
        access->space != KILN_IN_IMAGE && request->sectors > request->ideal_sectors,
    };
    for (size_t i = 0; i < request->lane_count; i++) {
        view->is_active[request->lanes[i]] = true;
        view->offsets[request->lanes[i]] =
            (request->offsets[i] + KILN_ARRAY_START) % (2 * KILN_ARRAY_START);
    }
    return view;
}

static size_t count_addresses(const kiln_request_view *view)
{
    size_t addresses = 0;
    for (size_t lane = 0, earlier = 0; lane < view->model.warp; lane++) {
        kiln_lane_sharers(view, lane, &earlier);
        addresses += view->is_active[lane] && earlier == 0;
    }
    return addresses;
}

/* What the request costs beyond the least that it could; or NULL. */
static const char *describe_fault(kiln_plot *plot, const kiln_request_view *view,
                                  const kiln_warp_request *request)
{
    const double spread = view->space == KILN_IN_LOCAL
                              ? request->conflict_ways
                              : (double)request->sectors / (double)request->ideal_sectors;
    if (view->is_atomic && request->collisions > 1 && (double)request->collisions >= spread)
        return kiln_plot_text(plot, "%zu atomics queue at one address", request->collisions);
    if (view->space == KILN_IN_LOCAL && request->conflict_ways > 1)
        return kiln_plot_text(plot, "%s-way bank conflict",
                              kiln_format_average(request->conflict_ways).text);
    if (view->space == KILN_IN_CONSTANT && count_addresses(view) > 1)
        return kiln_plot_text(plot, "%zu addresses, served one by one", count_addresses(view));
    if (view->space == KILN_IN_GLOBAL && request->sectors > request->ideal_sectors)
        return kiln_plot_text(plot, "%zu sectors where %zu would do", request->sectors,
                              request->ideal_sectors);
    return NULL;
}

static const char *describe_merit(kiln_plot *plot, const kiln_request_view *view,
                                  const kiln_warp_request *request)
{
    const size_t addresses = count_addresses(view);
    if (view->space == KILN_IN_LOCAL)
        return addresses < request->lane_count ? "No conflict: a broadcast" : "No bank conflict";
    return kiln_plot_text(plot, "%s%zu sector%s",
                          request->lane_count == 1 ? ""
                          : addresses == 1         ? "Broadcast: "
                                                   : "Coalesced: ",
                          request->sectors, kiln_plural(request->sectors));
}

static void state_point(kiln_plot *plot, const kiln_request_view *view,
                        const kiln_warp_request *request)
{
    if (view->space == KILN_IN_IMAGE) {
        plot->subtitle = "Through the texture cache";
        return;
    }
    const char *fault = describe_fault(plot, view, request);
    plot->diagram->tone = fault ? KILN_INK_BAD : KILN_INK_GOOD;
    plot->subtitle = kiln_plot_text(plot, "%s %s", fault ? "✗" : "✓",
                                    fault ? fault : describe_merit(plot, view, request));
}

static void set_title(kiln_plot *plot, const kiln_costs *costs, const kiln_access_cost *access,
                      size_t example, const char *tag)
{
    const size_t requests = access->example_count + access->examples_left_out;
    plot->title =
        kiln_plot_text(plot, "%s%s%s %s %s[…]", tag ? tag : "", tag ? " · " : "",
                       kiln_format_line(costs, access->file, access->line).text,
                       kiln_move_verb(access->kind), *access->array ? access->array : "memory");
    if (requests > 1)
        plot->title = kiln_plot_text(plot, "%s · request %zu of %s", plot->title, example + 1,
                                     kiln_format_count(requests).text);
}

static void note_model(kiln_plot *plot, const kiln_costs *costs, const kiln_access_cost *access,
                       const kiln_request_view *view)
{
    const size_t at_once = kiln_lanes_served_at_once(&view->model, view->size);
    if (view->space == KILN_IN_LOCAL && at_once < view->model.warp)
        kiln_plot_add_note(plot, "A model of a GPU: %zu banks serve %zu work-items at a time.",
                           view->model.banks, at_once);
    else if (view->space == KILN_IN_LOCAL)
        kiln_plot_add_note(plot, "A model of a GPU, with %zu banks.", view->model.banks);
    else if (view->space == KILN_IN_IMAGE)
        kiln_plot_add_note(plot, "A model of a GPU.");
    else
        kiln_plot_add_note(plot, "A model of a GPU, with sectors of %zu bytes.",
                           view->model.sector);
    g_autoptr(GString) group = g_string_new(NULL);
    for (size_t d = 0; d < 3 && (d == 0 || costs->sampling.work_group[d] || access->group[d]); d++)
        g_string_append_printf(group, "%s%zu", d ? "," : "", access->group[d]);
    kiln_plot_add_note(plot, "Warp %zu of work-group %s.", access->warp, group->str);
}

kiln_plot *kiln_chart_request(const kiln_costs *costs, const kiln_access_cost *access,
                              size_t example, const char *tag)
{
    kiln_plot *plot = kiln_plot_new();
    if (!access || access->example_count == 0) {
        plot->title = tag ? kiln_plot_text(plot, "%s", tag) : NULL;
        plot->message = "No request to global, constant or local memory was seen.";
        return plot;
    }
    example = MIN(example, access->example_count - 1);
    kiln_request_view *view = view_of(plot, costs, access, &access->examples[example]);
    plot->diagram = &view->diagram;
    set_title(plot, costs, access, example, tag);
    state_point(plot, view, &access->examples[example]);
    note_model(plot, costs, access, view);
    return plot;
}
