#include "workbench/stress/schedule.h"

#include "base/size.h"

typedef struct {
    const kiln_subject *subject;
    GArray *cases;
    size_t side;  /* of the work-group as given, or a usual one */
    bool is_flat; /* the range has one dimension */
} schedule;

static const kiln_case ragged = {
    {37, 21, 29, 11}, KILN_VALUES_PRECISE, KILN_SCALARS_DISTINCT, .range = KILN_RANGE_ROUNDED};

static void add(const schedule *self, kiln_case wanted)
{
    kiln_case_fit(self->subject, &wanted);
    g_array_append_val(self->cases, wanted);
}

static kiln_case sized(size_t first, size_t second, size_t third, size_t fourth)
{
    kiln_case shaped = ragged;
    memcpy(shaped.sizes, (size_t[KILN_MOST_SIZES]){first, second, third, fourth},
           sizeof shaped.sizes);
    return shaped;
}

/* One variable has the size, and the others stay small. */
static void add_each(const schedule *self, kiln_case others, size_t size)
{
    for (size_t v = 0; v < MAX(self->subject->variable_count, 1); v++) {
        kiln_case one = others;
        one.sizes[v] = size;
        add(self, one);
    }
}

/* Just past one work-group, so that a second group and a second tile come into play. */
static void add_past(const schedule *self, kiln_case features, size_t side)
{
    if (self->is_flat) {
        memcpy(features.sizes, (size_t[KILN_MOST_SIZES]){2, 3, 2, 3}, sizeof features.sizes);
        add_each(self, features, side + 3);
    } else {
        memcpy(features.sizes, (size_t[KILN_MOST_SIZES]){side + 3, side + 1, side + 2, 3},
               sizeof features.sizes);
        add(self, features);
    }
}

static void add_checked(const schedule *self)
{
    kiln_case checked = sized(5, 3, 4, 2);
    checked.is_checked = true;
    add(self, checked);
    add_past(self, checked, self->subject->tested->uses_groups || self->is_flat ? self->side : 6);
    memcpy(checked.sizes, (size_t[KILN_MOST_SIZES]){1, 1, 1, 1}, sizeof checked.sizes);
    add(self, checked);
    checked.range = KILN_RANGE_SHORT;
    if (self->subject->strides)
        add_past(self, checked,
                 MAX(3 * self->side, kiln_subject_owns_range(self->subject)
                                         ? 0
                                         : 2 * self->subject->result->range.global[0]));
}

static void add_shapes(const schedule *self)
{
    const size_t side = self->side;
    add(self, ragged);
    add(self, sized(2, 3, 5, 4));
    add_each(self, sized(7, 9, 6, 5), 1);
    add(self, (kiln_case){{21, 37, 11, 29}, .range = KILN_RANGE_FITTING});
    add(self, sized(side, 2 * side, side, 3));
    add_each(self, sized(10, 6, 7, 5), 2 * side - 1);
    add_each(self, sized(4, 6, 3, 5),
             self->is_flat || self->subject->variable_count > 1 ? 1031 : 70);
    kiln_case wide = sized(3 * side + 2, side + 6, 2 * side + 1, 6);
    if (side <= 32 || self->subject->variable_count == 1)
        add(self, wide);
    wide.range = KILN_RANGE_SHORT;
    if (self->subject->strides)
        add_each(self, wide, 9 * side + 5);
}

static void add_values(const schedule *self)
{
    for (kiln_values values = KILN_VALUES_SIGNED; values <= KILN_VALUES_FAR_NEGATIVE; values++) {
        const bool is_alone = self->is_flat && self->subject->variable_count == 1;
        kiln_case wanted = values % 2 ? sized(is_alone ? 2 * self->side + 37 : 21, 37, 11, 29)
                                      : sized(is_alone ? 301 : 37, 21, 29, 11);
        wanted.values = values;
        if (kiln_result_extras(self->subject->result)->inputs_take) /* their values are its own */
            wanted.reseeding = values - KILN_VALUES_PRECISE;
        add(self, wanted);
    }
    kiln_case other = ragged;
    other.is_dirty = true;
    add(self, other);
    for (other = sized(13, 12, 7, 6); other.scalars++ < KILN_SCALARS_LARGER;) {
        other.is_checked = self->subject->tested->shares_memory;
        add(self, other);
    }
}

/* A retry may have settled on the usual work-group, though the local arrays hold more. */
static void add_named_group(const schedule *self)
{
    const kiln_subject *subject = self->subject;
    kiln_case wanted = ragged;
    wanted.group = subject->tested->room[0];
    if (kiln_result_extras(subject->result)->retried_count && subject->tested->names_its_group &&
        self->is_flat && self->side == 32 && wanted.group > self->side &&
        kiln_result_guess(subject->result, "local"))
        add_past(self, wanted, wanted.group);
}

static void add_groups(const schedule *self)
{
    static const size_t sides[][3] = {[1] = {16, 64, 256}, [2] = {8, 4}, [3] = {2}};
    const kiln_subject *subject = self->subject;
    const size_t rank = kiln_shape_rank(subject->result->range.global);
    if (!subject->tested->suits_any_group || !subject->tested->uses_groups ||
        kiln_experiment_text(subject->given, KILN_KEY_LOCAL, NULL))
        return;
    for (size_t i = 0; i < 3 && sides[rank][i]; i++) {
        kiln_case wanted = ragged;
        wanted.group =
            MIN(sides[rank][i], subject->tested->room[0] ? subject->tested->room[0] : SIZE_MAX);
        /* Only the checker sees a local array that is too small for it. */
        wanted.is_checked = wanted.group > self->side;
        if (wanted.group & (wanted.group - 1) || wanted.group == self->side)
            continue;
        add_past(self, wanted, wanted.group);
    }
}

GArray *kiln_schedule_small(const kiln_subject *subject)
{
    const bool is_flat = kiln_shape_rank(subject->result->range.global) == 1;
    const size_t given = subject->tested->granule[0];
    const schedule self = {subject, g_array_new(FALSE, FALSE, sizeof(kiln_case)),
                           given > 1 ? given
                           : is_flat ? 32
                                     : 16,
                           is_flat};
    add_checked(&self);
    add_shapes(&self);
    add_values(&self);
    add_groups(&self);
    add_named_group(&self);
    return self.cases;
}

static size_t weigh(const kiln_subject *subject, const kiln_case *wanted)
{
    size_t items = 1;
    for (size_t d = 0; d < kiln_shape_rank(subject->result->range.global); d++)
        items = kiln_size_times(items, kiln_term_value(subject->mapping.sides[d], wanted->sizes));
    size_t most =
        MAX(items, wanted->sizes[0] * (subject->variable_count > 1 ? wanted->sizes[1] : 1));
    for (size_t i = 0; i < subject->result->argument_count; i++)
        most = MAX(most, kiln_term_value(subject->arrays[i].term, wanted->sizes));
    return most;
}

kiln_case kiln_schedule_large(const kiln_subject *subject, size_t elements)
{
    kiln_case wanted = ragged;
    for (size_t side = 9; side < elements; side += side / 8) {
        wanted = sized(side | 1, (side | 1) + 6, (side | 1) - 4, 3);
        kiln_case_fit(subject, &wanted);
        if (weigh(subject, &wanted) >= elements)
            break;
    }
    return wanted;
}
