/* Round values along a scale, and their labels. */
#include "workbench/plot/scale.h"

#include <glib.h>
#include <math.h>

#define ROUNDING 1e-9

/* Each name is for a thousand times the one before. */
typedef struct {
    double first; /* in the unit's own terms */
    const char *names[6];
} unit_ladder;

static const unit_ladder ladders[] = {
    [KILN_UNIT_NONE] = {1, {""}},
    [KILN_UNIT_COUNT] = {1, {"", "k", "M", "G", "T"}},
    [KILN_UNIT_NS] = {1, {" ns", " µs", " ms", " s"}},
    [KILN_UNIT_GB_PER_S] = {1e-6, {" kB/s", " MB/s", " GB/s", " TB/s"}},
    [KILN_UNIT_GFLOP_PER_S] = {1e-6, {" kFLOP/s", " MFLOP/s", " GFLOP/s", " TFLOP/s"}},
};

static int decade_of(double value)
{
    return (int)floor(log10(value) + ROUNDING);
}

/* `size` picks the prefix and the notation, and `step` the digits, so that an axis reads alike. */
static kiln_label label_tick(kiln_unit unit, double value, double size, double step)
{
    kiln_label label = {"0"};
    if (value == 0)
        return label;
    const char *const *name = ladders[unit].names;
    double factor = ladders[unit].first;
    for (; name[1] && size >= factor * 1000 * (1 - ROUNDING); name++)
        factor *= 1000;
    const int decimals = MAX(0, -decade_of(step / factor));
    const int decade = decade_of(size / factor);
    const bool is_count = unit == KILN_UNIT_COUNT && value > 0 && size < 1e18;
    if (is_count && (decimals > 1 || (decimals > 0 && size < 1e4)))
        return kiln_unit_format(unit, value);
    if (decade < -4 || decade > 6) {
        const int digits = decade_of(fabs(value)) - decade_of(step) + 1;
        kiln_print(label.text, sizeof label.text, "%.*g%s", digits, value / factor, *name);
    } else {
        kiln_print(label.text, sizeof label.text, "%.*f%s", decimals, value / factor, *name);
    }
    return label;
}

/* 1, 2, 5, 10, 20… for 0, 1, 2, 3, 4… */
static double round_number(int rung)
{
    const int decade = (int)floor(rung / 3.0);
    return (const double[]){1, 2, 5}[rung - 3 * decade] * pow(10, decade);
}

static double first_multiple(kiln_interval range, double step)
{
    return ceil(range.low / step - ROUNDING);
}

static double count_multiples(kiln_interval range, double step)
{
    return floor(range.high / step + ROUNDING) - first_multiple(range, step) + 1;
}

static kiln_ticks linear_ticks(const kiln_scale *scale, size_t most)
{
    const kiln_interval range = scale->range;
    int rung = 3 * decade_of((range.high / 2 - range.low / 2) / (double)most);
    if (scale->unit == KILN_UNIT_COUNT)
        rung = MAX(rung, 0);
    while (count_multiples(range, round_number(rung)) > (double)most)
        rung++;
    const double step = round_number(rung);
    if (isinf(step))
        return (kiln_ticks){0};

    const double first = first_multiple(range, step);
    const size_t count = (size_t)count_multiples(range, step);
    const double size = MAX(fabs(first), fabs(first + (double)count - 1)) * step;
    kiln_ticks ticks = {0};
    for (size_t i = 0; i < count; i++) {
        const double value = (first + (double)i) * step;
        /* Rounding lets in a zero that is near a tiny range, yet outside it. */
        if (fabs(kiln_scale_fraction(scale, value) - 0.5) <= 0.505)
            ticks.at[ticks.count++] =
                (kiln_tick){value, label_tick(scale->unit, value, size, step)};
    }
    return ticks;
}

/* Every `stride`th round number. False when they are more than `most`. */
static bool try_log_ticks(const kiln_scale *scale, int stride, size_t most, kiln_ticks *ticks)
{
    ticks->count = 0;
    const int first = stride * (int)floor(3.0 * decade_of(scale->range.low) / stride);
    const int last = 3 * decade_of(scale->range.high) + 2;
    for (int rung = first; rung <= last; rung += stride) {
        const double value = round_number(rung);
        const double fraction = kiln_scale_fraction(scale, value);
        if (!(fraction >= -ROUNDING && fraction <= 1 + ROUNDING) ||
            (scale->unit == KILN_UNIT_COUNT && rung < 0))
            continue;
        if (ticks->count == most)
            return false;
        ticks->at[ticks->count++].value = value;
    }
    for (size_t i = 0; i < ticks->count; i++) {
        const double value = ticks->at[i].value;
        ticks->at[i].label = label_tick(scale->unit, value, value, value);
    }
    return true;
}

static kiln_ticks log_ticks(const kiln_scale *scale, size_t most)
{
    kiln_ticks ticks;
    if (try_log_ticks(scale, 1, most, &ticks))
        return ticks.count >= MIN(most, 3) ? ticks : linear_ticks(scale, most);
    for (int decades = 1; !try_log_ticks(scale, 3 * decades, most, &ticks);)
        decades++;
    return ticks.count >= 2 || scale->range.high / scale->range.low > 100
               ? ticks
               : linear_ticks(scale, most);
}

static kiln_ticks binary_ticks(kiln_interval range, size_t most)
{
    static const char *const names[] = {"", "Ki", "Mi", "Gi", "Ti"};
    const kiln_interval exponents = {log2(fmax(range.low, 1)),
                                     log2(CLAMP(range.high, 0.5, 0x1p49))};
    double step = 1;
    while (count_multiples(exponents, step) > (double)most)
        step++;
    kiln_ticks ticks = {.count = (size_t)fmax(count_multiples(exponents, step), 0)};
    for (size_t i = 0; i < ticks.count; i++) {
        const int exponent = (int)((first_multiple(exponents, step) + (double)i) * step);
        ticks.at[i].value = ldexp(1, exponent);
        kiln_print(ticks.at[i].label.text, sizeof ticks.at[i].label.text, "%d%s",
                   1 << exponent % 10, names[exponent / 10]);
    }
    return ticks;
}

static kiln_ticks category_ticks(kiln_interval range, size_t most)
{
    const double step = MAX(1, ceil(count_multiples(range, 1) / (double)most));
    kiln_ticks ticks = {.count = (size_t)count_multiples(range, step)};
    for (size_t i = 0; i < ticks.count; i++)
        ticks.at[i].value = (first_multiple(range, step) + (double)i) * step;
    return ticks;
}

static kiln_ticks decimal_ticks(const kiln_scale *scale, size_t most)
{
    switch (scale->kind) {
    case KILN_SCALE_LOG: return log_ticks(scale, most);
    case KILN_SCALE_CATEGORIES: return category_ticks(scale->range, most);
    default: return linear_ticks(scale, most);
    }
}

kiln_ticks kiln_scale_ticks(const kiln_scale *scale, size_t most)
{
    most = CLAMP(most, 1, KILN_MAX_TICKS);
    if (scale->unit == KILN_UNIT_POWER_OF_TWO) {
        const kiln_ticks ticks = binary_ticks(scale->range, most);
        const kiln_scale decimal = {scale->kind, KILN_UNIT_COUNT, scale->range};
        const bool suits = scale->kind == KILN_SCALE_LOG && ticks.count >= MIN(most, 2);
        return suits ? ticks : decimal_ticks(&decimal, most);
    }
    return decimal_ticks(scale, most);
}
