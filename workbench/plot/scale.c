#include "workbench/plot/scale.h"

#include "workbench/result/format.h"

#include <float.h>
#include <math.h>

/* A narrower range has too few doubles in it to tell ticks apart. */
#define LEAST_RELATIVE_WIDTH 1e-13
#define LEAST_WIDTH 1e-300

kiln_interval kiln_interval_empty(void)
{
    return (kiln_interval){INFINITY, -INFINITY};
}

void kiln_interval_include(kiln_interval *interval, double value)
{
    if (isfinite(value))
        *interval = (kiln_interval){MIN(interval->low, value), MAX(interval->high, value)};
}

bool kiln_interval_is_set(kiln_interval interval)
{
    return interval.low < interval.high;
}

kiln_label kiln_unit_format(kiln_unit unit, double value)
{
    switch (unit) {
    case KILN_UNIT_NS: return kiln_format_duration(value);
    case KILN_UNIT_GB_PER_S: return kiln_format_bandwidth(value);
    case KILN_UNIT_GFLOP_PER_S: return kiln_format_flops(value);
    case KILN_UNIT_POWER_OF_TWO:
    case KILN_UNIT_COUNT:
        if (value >= 0 && value < 1e18)
            return kiln_format_count((size_t)round(value));
        break;
    case KILN_UNIT_NONE: break;
    }
    kiln_label label;
    kiln_print(label.text, sizeof label.text, "%.7g", value);
    return label;
}

/* Halved, so that the width of any two doubles is finite. */
static double straighten(kiln_scale_kind kind, double value)
{
    return kind == KILN_SCALE_LOG ? log10(value) : value / 2;
}

double kiln_scale_fraction(const kiln_scale *scale, double value)
{
    const double at = straighten(scale->kind, value);
    const double low = straighten(scale->kind, scale->range.low);
    return isfinite(at) ? (at - low) / (straighten(scale->kind, scale->range.high) - low) : NAN;
}

double kiln_scale_value(const kiln_scale *scale, double fraction)
{
    const double low = straighten(scale->kind, scale->range.low);
    const double at = low + fraction * (straighten(scale->kind, scale->range.high) - low);
    return scale->kind == KILN_SCALE_LOG ? CLAMP(pow(10, at), DBL_MIN, DBL_MAX)
                                         : CLAMP(at * 2, -DBL_MAX, DBL_MAX);
}

static kiln_interval widen_log(kiln_interval data)
{
    if (!(data.low > 0 && data.low <= data.high))
        return (kiln_interval){1, 10};
    data = (kiln_interval){MAX(data.low, LEAST_WIDTH), MAX(data.high, LEAST_WIDTH)};
    if (data.high / data.low > 1 + 1e-9)
        return data;
    return (kiln_interval){data.low / 2, MIN(data.high * 2, DBL_MAX)};
}

static kiln_interval widen_linear(kiln_interval data, kiln_unit unit)
{
    if (!(data.low <= data.high))
        return (kiln_interval){0, 1};
    const double size = MAX(fabs(data.low), fabs(data.high));
    const double least = MAX(size * LEAST_RELATIVE_WIDTH, LEAST_WIDTH);
    if (data.high - data.low >= least)
        return data;
    const double reach = data.low < data.high                   ? least
                         : size == 0 || unit == KILN_UNIT_COUNT ? MAX(1, least)
                                                                : MAX(size / 10, least);
    const bool stays_positive = size == 0 && unit != KILN_UNIT_NONE;
    return (kiln_interval){stays_positive ? 0 : MAX(data.low - reach, -DBL_MAX),
                           MIN(data.high + reach, DBL_MAX)};
}

kiln_scale kiln_scale_fit(kiln_scale_kind kind, kiln_unit unit, kiln_interval data, double margin)
{
    data = (kiln_interval){MAX(data.low, -DBL_MAX), MIN(data.high, DBL_MAX)};
    const kiln_scale tight = {kind, unit,
                              kind == KILN_SCALE_LOG ? widen_log(data) : widen_linear(data, unit)};
    kiln_scale scale = tight;
    if (margin > 0 && tight.range.low != 0)
        scale.range.low = kiln_scale_value(&tight, -margin);
    if (margin > 0 && tight.range.high != 0)
        scale.range.high = kiln_scale_value(&tight, 1 + margin);
    return scale;
}
