#include "workbench/policy/alternatives.h"

#include "base/size.h"

/* Or it would be guessed from the new range. */
static void hold_size(const kiln_alternatives *self, kiln_experiment *changes)
{
    if (kiln_result_guess(self->result, "size"))
        kiln_experiment_put_size(changes, KILN_KEY_SIZE, NULL, self->result->n);
}

kiln_experiment *kiln_alternatives_add(const kiln_alternatives *self, const size_t global[3],
                                       const size_t local[3])
{
    kiln_experiment *changes = kiln_must(kiln_experiment_new());
    g_ptr_array_add(self->found, changes);
    const size_t *group = local ? local : self->result->range.local;
    size_t whole[3] = {0};
    for (size_t d = 0; global && d < 3 && global[d]; d++)
        whole[d] = kiln_size_round_up(global[d], MAX(group[d], 1));
    if (global && kiln_result_guess(self->result, "global")) {
        kiln_experiment_put_shape(changes, KILN_KEY_GLOBAL, NULL, whole);
        hold_size(self, changes);
    }
    if (group[0] && (local || global) && kiln_result_guess(self->result, "local"))
        kiln_experiment_put_shape(changes, KILN_KEY_LOCAL, NULL, group);
    return changes;
}

void kiln_alternatives_add_second_guesses(const kiln_alternatives *self)
{
    const kiln_extras *extras = kiln_result_extras(self->result);
    kiln_experiment *changes =
        extras->second_guess_count ? kiln_alternatives_add(self, NULL, NULL) : NULL;
    for (size_t i = 0; i < extras->second_guess_count; i++)
        kiln_experiment_set(changes, extras->second_guesses[i].setting,
                            extras->second_guesses[i].value, NULL);
    if (changes && kiln_experiment_text(changes, KILN_KEY_GLOBAL, NULL))
        hold_size(self, changes);
}

static size_t divide_up(size_t size, size_t divisor)
{
    return (size + divisor - 1) / divisor;
}

/* A square tile, of which each work-item does several rows or columns. */
static void add_thin_groups(const kiln_alternatives *self, size_t side, size_t thickness)
{
    const size_t *global = self->result->range.global;
    for (size_t d = 2; thickness > 1 && thickness < side && side % thickness == 0 && d-- > 0;) {
        size_t range[3] = {global[0], global[1]};
        size_t group[3] = {side, side};
        range[d] = divide_up(range[d], side) * thickness;
        group[d] = thickness;
        kiln_alternatives_add(self, range, group);
    }
}

static void add_side(const kiln_alternatives *self, size_t side)
{
    const kiln_range *range = &self->result->range;
    const size_t dimensions = kiln_shape_rank(range->global);
    if (side != range->local[0] && side >= (dimensions == 1 ? 16 : 4))
        kiln_alternatives_add(
            self, range->global,
            (size_t[3]){side, dimensions > 1 ? side : 0, dimensions > 2 ? side : 0});
}

/* A kernel that suits any work-group must be right in each, so it gets no other. */
void kiln_alternatives_add_groups(const kiln_alternatives *self)
{
    const kiln_traits *traits = &kiln_result_extras(self->result)->tested;
    if (!kiln_result_guess(self->result, "local") || traits->suits_any_group ||
        !traits->uses_groups || !traits->dimensions)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(traits->numbers) && traits->numbers[i]; i++) {
        const size_t number = traits->numbers[i];
        const size_t side = MAX(traits->room[0], traits->room[1]);
        add_side(self, number);
        if (traits->dimensions == 2 && side > number) {
            add_thin_groups(self, side, number);
            add_thin_groups(self, side, side / number == number ? 0 : side / number);
        }
    }
    for (size_t side = 64; !traits->names_its_group && traits->dimensions == 1 && side <= 256;
         side *= 2)
        add_side(self, side);
}

static const kiln_output *find_mismatch(const kiln_result *result)
{
    for (size_t i = 0; i < result->output_count; i++)
        if (result->outputs[i].mismatches)
            return &result->outputs[i];
    return NULL;
}

static bool goes_too_far(const kiln_result *result)
{
    const kiln_output *output = find_mismatch(result);
    const kiln_argument *argument = output ? kiln_result_argument(result, output->name) : NULL;
    return result->status == KILN_OVERRUN || result->status == KILN_CRASHED ||
           (argument && output->count > argument->count);
}

/* Several elements for each work-item. */
static void add_shares(const kiln_alternatives *self)
{
    static const size_t shares[] = {4, 2, 8, 16, 3};
    const size_t *global = self->result->range.global;
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        const size_t across = divide_up(global[0], shares[i]);
        kiln_alternatives_add(self, (size_t[3]){across, global[1], global[2]}, NULL);
        if (global[1] && shares[i] <= 4) {
            kiln_alternatives_add(
                self, (size_t[3]){global[0], divide_up(global[1], shares[i]), global[2]}, NULL);
            kiln_alternatives_add(
                self, (size_t[3]){across, divide_up(global[1], shares[i]), global[2]}, NULL);
        }
    }
}

/* The reference may not have reached all that the kernel did. */
static void add_reference_ranges(const kiln_alternatives *self, const kiln_output *output)
{
    const kiln_extras *extras = kiln_result_extras(self->result);
    const size_t *global = self->result->range.global;
    const size_t dimensions = extras->reference.dimensions;
    const size_t side = MAX(MAX(global[0], global[1]), global[2]);
    const size_t ranges[][3] = {{global[0], global[1], global[2]},
                                {side, dimensions > 1 ? side : 0, dimensions > 2 ? side : 0},
                                {output->count}};
    const bool suits[] = {dimensions == extras->tested.dimensions &&
                              !kiln_result_guess(self->result, "global"),
                          !kiln_result_guess(self->result, "global") &&
                              (dimensions != extras->tested.dimensions || global[1]),
                          dimensions == 1 && extras->tested.dimensions > 1};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        if (suits[i])
            kiln_experiment_put_shape(kiln_alternatives_add(self, NULL, NULL),
                                      KILN_KEY_AGAINST_GLOBAL, NULL, ranges[i]);
}

/* One number is expected of an array that is only added to, or it names the size. */
static bool is_total(const kiln_alternatives *self, const kiln_argument *array,
                     const kiln_output *output)
{
    const char *expected = kiln_experiment_text(self->experiment, KILN_KEY_EXPECT, output->name);
    return expected && !kiln_formula_mentions(expected, "i") &&
           kiln_guess_for(self->result, KILN_KEY_COUNT, array) &&
           output->mismatches + 1 == output->count &&
           (kiln_formula_mentions(expected, "n") ||
            (kiln_guess_for(self->result, KILN_KEY_ARG, array) && g_str_equal(array->value, "0")));
}

void kiln_alternatives_add_ranges(const kiln_alternatives *self)
{
    const kiln_result *result = self->result;
    const kiln_extras *extras = kiln_result_extras(result);
    const kiln_output *output = find_mismatch(result);
    const size_t *global = result->range.global;
    const kiln_argument *array = output ? kiln_result_argument(result, output->name) : NULL;
    const kiln_argument *whole = array;
    while (whole && kiln_argument_is_field(whole))
        whole--;
    if (whole && is_total(self, whole, output)) {
        kiln_experiment *changes = kiln_alternatives_add(self, NULL, NULL);
        kiln_experiment_keep_types(changes, result);
        kiln_experiment_put_size(changes, KILN_KEY_COUNT, whole->name, 1);
    }
    if (array && array->components > 1 && extras->cause == KILN_CAUSE_SURPLUS && !global[1] &&
        kiln_result_guess(result, "against-global")) /* it may take them one by one */
        kiln_experiment_put_size(kiln_alternatives_add(self, NULL, NULL), KILN_KEY_AGAINST_GLOBAL,
                                 NULL, output->count * array->components);
    if (output && kiln_result_guess(result, "against-global"))
        add_reference_ranges(self, output);
    if (output && !global[1] && result->n == global[0] && kiln_result_guess(result, "size") &&
        !kiln_result_guess(result, "global") && goes_too_far(result))
        kiln_experiment_put_size(kiln_alternatives_add(self, NULL, NULL), KILN_KEY_SIZE, NULL,
                                 output->count);
    if (!kiln_result_guess(result, "global") || !extras->tested.dimensions)
        return;
    if (extras->tested.has_group_for_each)
        kiln_alternatives_add(
            self, (size_t[3]){result->n * result->range.local[0], global[1], global[2]}, NULL);
    if (output && !global[1] && output->count > global[0] &&
        (extras->cause == KILN_CAUSE_MISSING || extras->reference.dimensions > 1))
        kiln_alternatives_add(self, (size_t[3]){output->count}, NULL);
    if (goes_too_far(result))
        add_shares(self);
}
