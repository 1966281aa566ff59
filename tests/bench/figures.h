/* How the window's benchmarks print a measure. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

static inline int compare_figures(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline void report(const char *what, double *ms, size_t count, double target_ms)
{
    qsort(ms, count, sizeof *ms, compare_figures);
    printf("%-44s median %6.1f ms, from %.1f to %.1f (target %.0f)\n", what, ms[count / 2], ms[0],
           ms[count - 1], target_ms);
}
