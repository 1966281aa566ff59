/* An array's digest as a line, a histogram or a picture. */
#pragma once

#include "workbench/digest/digest.h"
#include "workbench/plot/plot.h"

/* In the digest's form. The plot keeps nothing of the digest. */
kiln_plot *kiln_chart_array(const kiln_digest *digest);

/* What a cell covers and holds, in a few lines. A picture's sample has the index of its cell, and
 * this says more than the picture's own hover can. */
char *kiln_chart_describe_cell(const kiln_digest *digest, size_t cell);
