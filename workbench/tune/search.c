#include "workbench/tune/search.h"

#include "base/size.h"

enum {
    FIRST_LOOKS = 4, /* across the space, before any climbing */
    LOOK_EVERY = 3,  /* then one turn in this many, in case the hill is not the highest */
};

/* Visits every cell of some work-groups once. Steps of 0.618 of the way round keep the visited
 * ones evenly spread at all times. */
typedef struct {
    size_t first_shape;
    size_t shapes;
    size_t length;
    size_t stride;
    size_t place;
    size_t taken;
} walk;

struct kiln_search {
    const kiln_space *space;
    GHashTable *done;  /* of cells */
    walk walks[2];     /* the usual work-groups, then the rest */
    GArray *postponed; /* of cells, which are in `done` too */
    size_t turn;
};

static walk plan_walk(const kiln_space *space, size_t first_shape, size_t shapes)
{
    const size_t length = kiln_space_combinations(space) * shapes;
    size_t stride = (size_t)(0.6180339887 * (double)length);
    while (length > 1 && kiln_size_common_divisor(length, stride) != 1)
        stride++;
    return (walk){first_shape, shapes, length, stride, .place = length / 2};
}

kiln_search *kiln_search_new(const kiln_space *space)
{
    const size_t usual = space->usual_count;
    const kiln_search search = {
        space, g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .postponed = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .walks = {plan_walk(space, 0, usual),
                  plan_walk(space, usual, kiln_space_shapes(space) - usual)}};
    return g_memdup2(&search, sizeof search);
}

void kiln_search_free(kiln_search *search)
{
    g_hash_table_unref(search->done);
    g_array_unref(search->postponed);
    g_free(search);
}

/* False when it was taken before. */
static bool take(kiln_search *search, guint64 cell)
{
    return g_hash_table_add(search->done, g_memdup2(&cell, sizeof cell));
}

static bool look_elsewhere(kiln_search *search, size_t *cell)
{
    for (walk *way = search->walks; way < search->walks + G_N_ELEMENTS(search->walks); way++) {
        while (way->taken < way->length) {
            *cell = way->place / way->shapes * kiln_space_shapes(search->space) + way->first_shape +
                    way->place % way->shapes;
            way->place = (way->place + way->stride) % way->length;
            way->taken++;
            if (take(search, *cell))
                return true;
        }
    }
    return false;
}

/* One step up along an axis and one down along another. Either may be KILN_OFF_AXIS, for none. */
static bool step(kiln_search *search, kiln_point point, size_t up, size_t down, size_t *cell)
{
    if (up != KILN_OFF_AXIS)
        point.at[up]++;
    if (down != KILN_OFF_AXIS)
        point.at[down]--;
    return kiln_space_cell(search->space, &point, cell) && take(search, *cell);
}

static bool climb(kiln_search *search, const kiln_point *best, size_t *cell)
{
    const kiln_space *space = search->space;
    kiln_point from = *best;
    for (size_t i = 0; i < space->axis_count; i++)
        if (from.at[i] == KILN_OFF_AXIS)
            from.at[i] = space->axes[i].count / 2;
    for (size_t i = 0; i < space->axis_count; i++) {
        const size_t axis = (search->turn + i) % space->axis_count; /* so that none must wait */
        if (step(search, from, axis, KILN_OFF_AXIS, cell) ||
            step(search, from, KILN_OFF_AXIS, axis, cell))
            return true;
    }
    for (size_t up = space->define_count; up < space->axis_count;
         up++) /* the same size, reshaped */
        for (size_t down = space->define_count; down < space->axis_count; down++)
            if (step(search, from, up, down, cell))
                return true;
    return false;
}

static bool resume(kiln_search *search, size_t *cell)
{
    if (search->postponed->len == 0)
        return false;
    *cell = g_array_index(search->postponed, size_t, 0);
    g_array_remove_index(search->postponed, 0);
    return true;
}

bool kiln_search_next(kiln_search *search, const kiln_point *best, size_t *cell)
{
    search->turn++;
    const bool climbs = best && search->turn > FIRST_LOOKS && search->turn % LOOK_EVERY != 0;
    return (climbs && climb(search, best, cell)) || look_elsewhere(search, cell) ||
           resume(search, cell);
}

void kiln_search_skip(kiln_search *search, size_t cell)
{
    take(search, cell);
}

void kiln_search_skip_defines(kiln_search *search, size_t cell)
{
    const size_t shapes = kiln_space_shapes(search->space);
    for (size_t shape = 0; shape < shapes; shape++)
        take(search, cell - cell % shapes + shape);
}

void kiln_search_postpone_defines(kiln_search *search, size_t cell)
{
    const size_t shapes = kiln_space_shapes(search->space);
    for (size_t other = cell - cell % shapes; other / shapes == cell / shapes; other++)
        if (take(search, other))
            g_array_append_val(search->postponed, other);
}

size_t kiln_search_left(const kiln_search *search)
{
    return kiln_space_size(search->space) - g_hash_table_size(search->done) +
           search->postponed->len;
}
