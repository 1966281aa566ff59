#include "workbench/plot/array_plot.h"

#include "workbench/plot/array_charts.h"

kiln_plot *kiln_array_plot(kiln_client *client, kiln_ticket ticket,
                           const kiln_digest_request *request, const kiln_watch *watch)
{
    kiln_error error;
    g_autoptr(kiln_digest) digest = kiln_client_reduce(client, ticket, request, watch, &error);
    if (digest)
        return kiln_chart_array(digest);
    kiln_plot *plot = kiln_plot_new();
    plot->message = kiln_plot_text(plot, "%s", error.message);
    return plot;
}

bool kiln_output_is_worth_plotting(const kiln_output *output)
{
    return !output->text && output->count > 1;
}
