#include "workbench/trace/hunt.h"

#include "base/size.h"
#include "workbench/simulation/place.h"

enum {
    MOST_PATTERN = 1 << 16,
    MOST_CANDIDATES = 8,
};

typedef enum {
    PROBING,
    SOLVING,
    BISECTING,
    SPREADING,
} stage;

struct kiln_hunt {
    size_t groups[3], count;
    size_t element;
    size_t base[3];     /* a work-group that is away from the edges */
    GArray *pattern;    /* of size_t: what it wrote */
    GHashTable *lowest; /* for each that has run, 1 + the lowest element that it wrote; or 0 */
    GArray *queue;      /* of size_t; the last is next */
    stage stage;
    size_t current;
    size_t low, high; /* of the bisection */
    size_t centre, reach;
};

static void offer(kiln_hunt *self, size_t number)
{
    if (number < self->count)
        g_array_append_val(self->queue, number);
}

kiln_hunt *kiln_hunt_new(const size_t groups[3], size_t element, const size_t guess[3])
{
    kiln_hunt *self = g_new0(kiln_hunt, 1);
    for (size_t d = 0; d < 3; d++) {
        self->groups[d] = groups[d];
        self->base[d] = groups[d] > 3;
    }
    self->high = self->count = kiln_shape_volume(groups);
    self->element = element;
    self->pattern = g_array_new(FALSE, FALSE, sizeof(size_t));
    self->queue = g_array_new(FALSE, FALSE, sizeof(size_t));
    self->lowest = g_hash_table_new(NULL, NULL);
    if (guess)
        offer(self, kiln_place_number(guess, groups));
    return self;
}

void kiln_hunt_free(kiln_hunt *self)
{
    if (!self)
        return;
    g_array_unref(self->pattern);
    g_array_unref(self->queue);
    g_hash_table_unref(self->lowest);
    g_free(self);
}

static bool has_run(const kiln_hunt *self, size_t number)
{
    return g_hash_table_contains(self->lowest, GSIZE_TO_POINTER(number));
}

static size_t lowest_of(const kiln_hunt *self, size_t number)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(self->lowest, GSIZE_TO_POINTER(number)));
}

static size_t beside_base(const kiln_hunt *self, size_t dimension)
{
    size_t place[3] = {self->base[0], self->base[1], self->base[2]};
    place[dimension] += self->groups[dimension] > 1;
    return kiln_place_number(place, self->groups);
}

void kiln_hunt_note(kiln_hunt *self, size_t element)
{
    const size_t known = lowest_of(self, self->current);
    if (!known || element + 1 < known)
        g_hash_table_insert(self->lowest, GSIZE_TO_POINTER(self->current),
                            GSIZE_TO_POINTER(element + 1));
    if (self->current == kiln_place_number(self->base, self->groups) &&
        self->pattern->len < MOST_PATTERN)
        g_array_append_val(self->pattern, element);
    if (element == self->element && self->stage != SPREADING) {
        self->stage = SPREADING;
        self->centre = self->current;
        g_array_set_size(self->queue, 0);
    }
}

/* The work-group that writes the element where the base wrote `written`; or SIZE_MAX. */
static size_t solve(const kiln_hunt *self, const int64_t shifts[3], size_t written)
{
    int64_t rest = (int64_t)self->element - (int64_t)written;
    for (size_t d = 0; d < 3; d++) /* from the corner that writes lowest */
        rest += shifts[d] * (int64_t)(self->base[d] - (shifts[d] < 0 ? self->groups[d] - 1 : 0));
    size_t place[3] = {0};
    for (unsigned left = 7; left && rest >= 0;) {
        size_t d = (size_t)__builtin_ctz(left);
        for (size_t k = d + 1; k < 3; k++)
            d = left >> k & 1 && ABS(shifts[k]) > ABS(shifts[d]) ? k : d;
        left &= ~(1U << d);
        const size_t steps =
            shifts[d] ? MIN((size_t)(rest / ABS(shifts[d])), self->groups[d] - 1) : 0;
        rest -= (int64_t)steps * ABS(shifts[d]);
        place[d] = shifts[d] < 0 ? self->groups[d] - 1 - steps : steps;
    }
    return rest == 0 ? kiln_place_number(place, self->groups) : SIZE_MAX;
}

static void offer_solutions(kiln_hunt *self)
{
    int64_t shifts[3];
    for (size_t d = 0; d < 3; d++)
        shifts[d] = (int64_t)lowest_of(self, beside_base(self, d)) -
                    (int64_t)lowest_of(self, kiln_place_number(self->base, self->groups));
    for (guint i = 0; i < self->pattern->len && self->queue->len < MOST_CANDIDATES; i++)
        offer(self, solve(self, shifts, g_array_index(self->pattern, size_t, i)));
}

static void bisect(kiln_hunt *self)
{
    const size_t middle = self->low + (self->high - self->low) / 2;
    const size_t lowest = lowest_of(self, middle);
    self->centre = self->low;
    if (self->high - self->low <= 1)
        self->stage = SPREADING;
    else if (!has_run(self, middle))
        offer(self, middle);
    else
        *(lowest && lowest - 1 <= self->element ? &self->low : &self->high) = middle;
}

static void refill(kiln_hunt *self)
{
    switch (self->stage) {
    case PROBING:
        for (size_t d = 0; d < 3; d++)
            offer(self, beside_base(self, d));
        offer(self, kiln_place_number(self->base, self->groups));
        self->stage = SOLVING;
        break;
    case SOLVING:
        offer_solutions(self);
        self->stage = BISECTING;
        break;
    case BISECTING: bisect(self); break;
    case SPREADING:
        offer(self, self->centre + self->reach);
        offer(self, self->centre - self->reach++); /* below 0 it wraps, and is not offered */
    }
}

bool kiln_hunt_next(kiln_hunt *self, size_t group[3])
{
    while (g_hash_table_size(self->lowest) < self->count) {
        if (self->queue->len == 0) {
            refill(self);
            continue;
        }
        self->current = g_array_index(self->queue, size_t, self->queue->len - 1);
        g_array_set_size(self->queue, self->queue->len - 1);
        if (has_run(self, self->current))
            continue;
        g_hash_table_insert(self->lowest, GSIZE_TO_POINTER(self->current), NULL);
        kiln_number_place(self->current, self->groups, group);
        return true;
    }
    return false;
}
