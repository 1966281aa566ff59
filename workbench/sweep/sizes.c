#include "workbench/sweep/sizes.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/size.h"

#define DEFAULT_SPAN 4096
#define SMALLEST_DEFAULT 8

static bool is_power_of_two(size_t size)
{
    return (size & (size - 1)) == 0;
}

/* The next of 1, 2, 5, 10, 20… */
static size_t next_round(size_t size)
{
    size_t decade = 1;
    while (decade * 10 <= size)
        decade *= 10;
    return decade * (size < 2 * decade ? 2 : size < 5 * decade ? 5 : 10);
}

/* It stops just past the limit, so that a tiny step costs nothing. */
static void add_range(GArray *sizes, size_t from, size_t to, size_t step)
{
    const bool doubles = is_power_of_two(from) && (from > 2 || is_power_of_two(to));
    for (size_t size = from; size < to && sizes->len <= KILN_MAX_SWEEP_SIZES;) {
        g_array_append_val(sizes, size);
        size = step ? size + step : doubles ? 2 * size : next_round(size);
    }
    g_array_append_val(sizes, to);
}

static bool read_size(const char *text, const char *what, size_t *size, kiln_error *error)
{
    return kiln_size_parse(text, what, 1, KILN_MAX_SIZE, size, error);
}

static bool add_item(GArray *sizes, const char *item, kiln_error *error)
{
    g_auto(GStrv) ends = g_strsplit(item, "..", 2);
    g_auto(GStrv) rest = g_strsplit(ends[0] && ends[1] ? ends[1] : item, ":", 2);
    const bool has_third_dot = strstr(item, "..."); /* 1...4k would end at .4k */
    if (!ends[0] || !*ends[0] || !rest[0] || (rest[1] && !ends[1]) || has_third_dot)
        return kiln_refuse(error, "Write sizes like 1k..16M, 100..1000:100 or 64,100,256.");
    if (item[0] == '0' && kiln_is_digit(item[1]))
        return kiln_refuse(error, "Commas separate sizes, so write a million as 1M or 1_000_000.");
    size_t from = 0, to = 0, step = 0;
    if (!read_size(ends[0], "The size", &from, error) ||
        !read_size(rest[0], "The size", &to, error) ||
        (rest[1] && !read_size(rest[1], "The step", &step, error)))
        return false;
    if (from > to)
        return kiln_refuse(error, "A range goes from the smaller size to the larger, unlike “%s”.",
                           kiln_format_excerpt(item).text);
    add_range(sizes, from, to, step);
    return sizes->len <= KILN_MAX_SWEEP_SIZES ||
           kiln_refuse(error, "A sweep takes at most %d sizes.", KILN_MAX_SWEEP_SIZES);
}

GArray *kiln_sizes_parse(const char *text, kiln_error *error)
{
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_auto(GStrv) items = g_strsplit(*text ? text : " ", ",", -1);
    for (size_t i = 0; items[i]; i++) {
        if (!add_item(sizes, g_strstrip(items[i]), error)) {
            kiln_error_blame(error, "sizes", NULL);
            return NULL;
        }
    }
    g_array_sort(sizes, kiln_size_compare);
    for (guint i = sizes->len - 1; i > 0; i--)
        if (g_array_index(sizes, size_t, i) == g_array_index(sizes, size_t, i - 1))
            g_array_remove_index(sizes, i);
    return g_steal_pointer(&sizes);
}

GArray *kiln_sizes_up_to(size_t largest, size_t multiple)
{
    const size_t least = MAX(largest / DEFAULT_SPAN, SMALLEST_DEFAULT);
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(size_t));
    if (multiple > 1) {
        for (size_t size = multiple; size < largest; size *= 2)
            if (size >= least)
                g_array_append_val(sizes, size);
        return g_array_append_val(sizes, largest);
    }
    add_range(sizes,
              largest <= least           ? 1
              : is_power_of_two(largest) ? least
                                         : next_round(least - 1),
              largest, 0);
    return sizes;
}
