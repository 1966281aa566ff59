/* From values to places along an axis and back, and the ticks that label it. No drawing. */
#pragma once

#include "base/text.h"

/* Unset unless low < high, so zeros mean "choose for me". */
typedef struct {
    double low;
    double high;
} kiln_interval;

/* Holds nothing yet: the start for kiln_interval_include(). */
kiln_interval kiln_interval_empty(void);
/* NaN and infinities are left out. */
void kiln_interval_include(kiln_interval *interval, double value);
bool kiln_interval_is_set(kiln_interval interval);

typedef enum {
    KILN_SCALE_LINEAR,
    KILN_SCALE_LOG,
    KILN_SCALE_CATEGORIES, /* category i is centred on i, and is 1 wide */
} kiln_scale_kind;

typedef enum {
    KILN_UNIT_NONE,
    KILN_UNIT_COUNT,        /* whole numbers, such as sizes and indices: 1,024 or 16M */
    KILN_UNIT_POWER_OF_TWO, /* the same, but a log scale has its ticks at 512, 1Ki, 2Ki… */
    KILN_UNIT_NS,
    KILN_UNIT_GB_PER_S,
    KILN_UNIT_GFLOP_PER_S,
} kiln_unit;

/* One value in full, as shown on hover. */
kiln_label kiln_unit_format(kiln_unit unit, double value);

typedef struct {
    kiln_scale_kind kind;
    kiln_unit unit;
    kiln_interval range;
} kiln_scale;

/* Shows `data` with `margin`, a share of its width, to spare at each end that is not zero. The
 * range is always set and finite, also for empty or constant data. A log scale ends near 1e-300. */
kiln_scale kiln_scale_fit(kiln_scale_kind kind, kiln_unit unit, kiln_interval data, double margin);

/* 0 at the low end and 1 at the high one. NaN for what has no place: NaN, an infinity, or a value
 * that is not positive on a log scale. */
double kiln_scale_fraction(const kiln_scale *scale, double value);
double kiln_scale_value(const kiln_scale *scale, double fraction);

#define KILN_MAX_TICKS 64

typedef struct {
    double value;
    kiln_label label; /* empty for a category, whose name the axis has */
} kiln_tick;

typedef struct {
    kiln_tick at[KILN_MAX_TICKS];
    size_t count;
} kiln_ticks;

/* At most `most` round values within the range, ascending, with labels that all differ. */
kiln_ticks kiln_scale_ticks(const kiln_scale *scale, size_t most);
