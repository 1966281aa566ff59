/* A run's array as a plot that cannot be zoomed: for a file or a report. */
#pragma once

#include "workbench/client/client.h"
#include "workbench/plot/plot.h"

/* It blocks. If the array cannot be had, the plot's message says why. */
kiln_plot *kiln_array_plot(kiln_client *client, kiln_ticket ticket,
                           const kiln_digest_request *request, const kiln_watch *watch);

/* False for a text or a single element, which a table shows better. */
bool kiln_output_is_worth_plotting(const kiln_output *output);
