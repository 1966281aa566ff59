#include "workbench/array_plot.h"

#include "workbench/plot/array_charts.h"

static const size_t least_noise = 4096; /* values */

/* Such a line fills the plot with one colour. */
static bool is_noise(const kiln_digest *digest)
{
    if (digest->form != KILN_DIGEST_LINE || digest->x.count < least_noise ||
        digest->wrong + digest->unwritten + digest->not_finite > 0)
        return false;
    double spread = 0;
    for (size_t i = 0; i < digest->width; i++)
        spread += digest->numbers[2 * i + 1] - digest->numbers[2 * i];
    return spread / (double)digest->width > (digest->highest - digest->lowest) / 2;
}

kiln_plot *kiln_array_plot(kiln_client *client, kiln_ticket ticket,
                           const kiln_digest_request *request, const kiln_watch *watch)
{
    kiln_error error;
    g_autoptr(kiln_digest) digest = kiln_client_reduce(client, ticket, request, watch, &error);
    if (digest && request->form == KILN_DIGEST_ANY && is_noise(digest)) {
        const kiln_digest_request counted = {request->array, .form = KILN_DIGEST_HISTOGRAM};
        kiln_digest_free(digest);
        digest = kiln_client_reduce(client, ticket, &counted, watch, &error);
    }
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
