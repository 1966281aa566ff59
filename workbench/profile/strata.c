#include "workbench/profile/strata.h"

#include "workbench/simulation/place.h"

#include <math.h>

typedef struct {
    size_t first[3], sides[3];
    size_t count;
} group_class;

typedef struct {
    size_t picked, reported;
    uint64_t signature;
} stratum;

struct kiln_strata {
    group_class classes[27];
    size_t class_count;
    size_t parts;
    stratum *strata;    /* for each part, each class */
    GHashTable *picked; /* by part and work-group */
    size_t groups[3];
    bool is_varied;
};

/* The digits of `code` in base 3 say first, between or last. */
static void add_class(kiln_strata *self, const size_t groups[3], size_t code)
{
    group_class class = {.count = 1};
    for (size_t d = 0; d < 3; d++, code /= 3) {
        const size_t firsts[] = {0, 1, groups[d] - 1};
        const size_t sides[] = {groups[d] > 1, groups[d] > 2 ? groups[d] - 2 : 0, 1};
        class.first[d] = firsts[code % 3];
        class.count *= class.sides[d] = sides[code % 3];
    }
    if (class.count == 0)
        return;
    size_t at = self->class_count++;
    for (; at > 0 && self->classes[at - 1].count < class.count; at--) /* the largest first */
        self->classes[at] = self->classes[at - 1];
    self->classes[at] = class;
}

static void bring_forward(kiln_strata *self, size_t to, const size_t corner[3])
{
    for (size_t i = to + 1; i < self->class_count; i++) {
        const group_class class = self->classes[i];
        if (memcmp(class.first, corner, sizeof class.first) != 0)
            continue;
        memmove(&self->classes[to + 1], &self->classes[to], (i - to) * sizeof class);
        self->classes[to] = class;
    }
}

kiln_strata *kiln_strata_new(const size_t groups[3], size_t parts)
{
    kiln_strata *self = g_new0(kiln_strata, 1);
    for (size_t code = 0; code < G_N_ELEMENTS(self->classes); code++)
        add_class(self, groups, code);
    bring_forward(self, 1, (size_t[3]){0});
    bring_forward(self, 1, (size_t[3]){groups[0] - 1, groups[1] - 1, groups[2] - 1});
    self->parts = parts;
    self->picked = g_hash_table_new(NULL, NULL);
    memcpy(self->groups, groups, sizeof self->groups);
    self->strata = g_new0(stratum, kiln_strata_count(self));
    return self;
}

void kiln_strata_free(kiln_strata *self)
{
    if (!self)
        return;
    g_free(self->strata);
    g_hash_table_unref(self->picked);
    g_free(self);
}

size_t kiln_strata_count(const kiln_strata *self)
{
    return self->class_count * self->parts;
}

static const group_class *class_of(const kiln_strata *self, size_t index)
{
    g_assert(self->class_count > 0); /* the last work-group is always one */
    return &self->classes[index % self->class_count];
}

static double need_of(const kiln_strata *self, size_t index)
{
    const size_t picked = self->strata[index].picked, count = class_of(self, index)->count;
    return picked == 0 ? INFINITY : picked == count ? 0 : (double)count / (double)picked;
}

/* The nth of a sequence that covers a line, a plane or a box evenly however soon it ends: it steps
 * by the golden ratio, or by its kin for more dimensions. */
static size_t spread(const group_class *class, size_t nth)
{
    static const double ratios[] = {1, 1.6180339887498949, 1.3247179572447460, 1.2207440846057595};
    const size_t *sides = class->sides;
    const double ratio = ratios[(sides[0] > 1) + (sides[1] > 1) + (sides[2] > 1)];
    double step = 1;
    size_t place[3];
    for (size_t d = 0; d < 3; d++) {
        step /= sides[d] > 1 ? ratio : 1;
        place[d] = (size_t)(fmod(0.5 + (double)nth * step, 1) * (double)sides[d]);
    }
    return kiln_place_number(place, sides);
}

/* False if it has been picked before. */
static bool claim(kiln_strata *self, size_t number, kiln_pick *pick)
{
    const group_class *class = class_of(self, pick->stratum);
    kiln_number_place(number % class->count, class->sides, pick->group);
    for (size_t d = 0; d < 3; d++)
        pick->group[d] += class->first[d];
    const size_t key = kiln_place_number(pick->group, self->groups) * self->parts + pick->part;
    return g_hash_table_add(self->picked, GSIZE_TO_POINTER(key));
}

bool kiln_strata_pick(kiln_strata *self, kiln_pick *pick)
{
    size_t best = 0;
    for (size_t i = 1; i < kiln_strata_count(self); i++)
        best = need_of(self, i) > need_of(self, best) ? i : best;
    if (need_of(self, best) == 0)
        return false;
    *pick = (kiln_pick){best, .part = best / self->class_count};
    /* The parts take turns along one sequence, since the warps of a work-group tend to be alike. */
    size_t number =
        spread(class_of(self, best), self->strata[best].picked++ * self->parts + pick->part);
    while (!claim(self, number, pick))
        number++;
    return true;
}

void kiln_strata_report(kiln_strata *self, const kiln_pick *pick, uint64_t signature)
{
    stratum *reported = &self->strata[pick->stratum];
    self->is_varied |= reported->reported++ > 0 && reported->signature != signature;
    reported->signature = signature;
}

/* If both corners are like the middle, so are the edges. */
static bool has_plain_corners(const kiln_strata *self)
{
    const stratum *first = self->strata;
    return self->parts == 1 && self->class_count >= 3 && first[2].reported &&
           first[1].signature == first->signature && first[2].signature == first->signature;
}

bool kiln_strata_are_uniform(const kiln_strata *self)
{
    if (has_plain_corners(self))
        return !self->is_varied;
    for (size_t i = 0; i < kiln_strata_count(self); i++)
        if (self->strata[i].reported < MIN(class_of(self, i)->count, i == 0 ? 4U : 1U))
            return false;
    return !self->is_varied;
}

bool kiln_strata_are_varied(const kiln_strata *self)
{
    return self->is_varied;
}

bool kiln_strata_are_exhausted(const kiln_strata *self)
{
    for (size_t i = 0; i < kiln_strata_count(self); i++)
        if (self->strata[i].reported < class_of(self, i)->count)
            return false;
    return true;
}

/* Strata are first picked in order, so there is always an earlier one: the same class's previous
 * part, or else the largest class's first. */
static size_t stand_in(const kiln_strata *self, size_t index)
{
    while (index > 0 && !self->strata[index].reported)
        index = index >= self->class_count ? index - self->class_count : 0;
    return index;
}

double *kiln_strata_weights(const kiln_strata *self)
{
    double *weights = g_new0(double, kiln_strata_count(self));
    for (size_t i = 0; i < kiln_strata_count(self); i++) {
        const size_t like = stand_in(self, i);
        weights[like] +=
            (double)class_of(self, i)->count / (double)MAX(self->strata[like].reported, 1);
    }
    return weights;
}
