/* Where a device starts to beat the host, transfers included. */
#pragma once

#include "workbench/sweep/outcome.h"

typedef enum {
    KILN_CROSSOVER_UNKNOWN, /* no size has both times */
    KILN_CROSSOVER_NEVER,
    KILN_CROSSOVER_PASSING, /* the device wins at some size, but not at the largest */
    KILN_CROSSOVER_FOUND,
    KILN_CROSSOVER_ALWAYS,
} kiln_crossover_kind;

/* Sizes that failed count for neither side. */
typedef struct {
    kiln_crossover_kind kind;
    size_t wins_from; /* the device wins at this size and at all larger ones; or 0 */
    size_t last_loss; /* the largest size at which it does not; or 0 */
    size_t largest;   /* with both times */
    double speedup;   /* there */
} kiln_crossover;

/* The host's time for all of a run's launches: the fastest that any line measured at this index.
 * NaN when there is none. */
double kiln_sweep_host_ns(const kiln_sweep *sweep, guint index);
/* That over the line's time with transfers. NaN for a failure. */
double kiln_sweep_speedup(const kiln_sweep *sweep, const kiln_sweep_line *line, guint index);

kiln_crossover kiln_sweep_crossover(const kiln_sweep *sweep, const kiln_sweep_line *line);

/* A whole sentence about a line. */
char *kiln_crossover_describe(const kiln_sweep *sweep, const kiln_sweep_line *line);
