/* How benchmarks sum up and print a measure. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

static inline int compare_figures(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts the figures. */
static inline double median_of(double *figures, size_t count)
{
    qsort(figures, count, sizeof *figures, compare_figures);
    return figures[count / 2];
}

static inline void report(const char *what, double *ms, size_t count, double target_ms)
{
    const double median = median_of(ms, count);
    printf("%-44s median %6.1f ms, from %.1f to %.1f (target %.0f)\n", what, median, ms[0],
           ms[count - 1], target_ms);
}
