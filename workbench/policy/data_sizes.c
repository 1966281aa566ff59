/* Sizes from the counts of arrays: 12, 4 and 3 elements are a matrix of 3 by 4 and two vectors. */
#include "workbench/policy/alternatives.h"

#include "base/size.h"

#include <math.h>

enum {
    MOST_ARRAYS = 6,
    MOST_SCALARS = 3,
    MOST_VALUES = 12,
    MOST_ALTERNATIVES = 8,
};

typedef struct {
    size_t counts[MOST_ARRAYS];
    size_t array_count;
    size_t output; /* the count that is expected; 0 when none is fixed */
    const char *scalars[MOST_SCALARS];
    size_t scalar_count;
    size_t values[MOST_VALUES]; /* that a scalar might have */
    size_t value_count;
} puzzle;

static void add_value(puzzle *self, double value)
{
    for (size_t i = 0; i < self->value_count; i++)
        if ((double)self->values[i] == value)
            return;
    if (value > 1 && value == floor(value) && self->value_count < MOST_VALUES)
        self->values[self->value_count++] = (size_t)value;
}

static void find_values(puzzle *self)
{
    const size_t *counts = self->counts;
    for (size_t a = 0; a < self->array_count; a++) {
        add_value(self, (double)counts[a]);
        for (size_t b = 0; b < a; b++) {
            add_value(self, (double)MAX(counts[a], counts[b]) / (double)MIN(counts[a], counts[b]));
            for (size_t c = 0; c < self->array_count; c++) /* the side that two matrices share */
                add_value(self, sqrt((double)counts[a] * (double)counts[b] / (double)counts[c]));
        }
    }
}

static puzzle read_puzzle(const kiln_alternatives *alternatives)
{
    const kiln_result *result = alternatives->result;
    puzzle self = {.output = 0};
    for (const kiln_argument *argument = result->arguments;
         argument < result->arguments + result->argument_count; argument++) {
        if (argument->kind == KILN_PARAMETER_VALUE && !kiln_argument_is_real(argument) &&
            self.scalar_count < MOST_SCALARS && kiln_guess_for(result, KILN_KEY_ARG, argument) &&
            (kiln_argument_is_guessed_size(result, argument) ||
             g_ascii_strtod(argument->value, NULL) > 4))
            self.scalars[self.scalar_count++] = argument->name;
        if (argument->count < 2 || self.array_count == MOST_ARRAYS ||
            !kiln_count_is_fixed(alternatives->experiment, result, argument))
            continue;
        self.counts[self.array_count++] = argument->count;
        if (!argument->value ||
            kiln_experiment_text(alternatives->experiment, KILN_KEY_EXPECT, argument->name))
            self.output = argument->count;
    }
    find_values(&self);
    return self;
}

static bool is_product(const size_t sizes[MOST_SCALARS], size_t count)
{
    for (unsigned chosen = 1; chosen < 1U << MOST_SCALARS; chosen++) {
        size_t product = 1;
        for (size_t k = 0; k < MOST_SCALARS; k++)
            product = chosen & 1U << k ? kiln_size_times(product, sizes[k]) : product;
        if (product == count || (!sizes[1] && kiln_size_times(product, product) == count))
            return true;
    }
    return false;
}

/* Unpacks the sizes of one combination, and gives how many counts they explain. */
static size_t explain(const puzzle *self, size_t combination, size_t sizes[MOST_SCALARS])
{
    for (size_t k = 0; k < MOST_SCALARS; k++, combination /= self->value_count)
        sizes[k] =
            k < MAX(self->scalar_count, 1) ? self->values[combination % self->value_count] : 0;
    size_t explained = 0;
    for (size_t i = 0; i < self->array_count; i++)
        explained += is_product(sizes, self->counts[i]);
    return !self->output || is_product(sizes, self->output) ? explained : 0;
}

static void add_sizes(const kiln_alternatives *alternatives, const puzzle *self,
                      const size_t sizes[MOST_SCALARS], const size_t global[3])
{
    if (alternatives->found->len >= MOST_ALTERNATIVES)
        return;
    kiln_experiment *changes = kiln_alternatives_add(alternatives, global, NULL);
    if (kiln_result_guess(alternatives->result, "size"))
        kiln_experiment_put_size(changes, KILN_KEY_SIZE, NULL, global[0]);
    for (size_t k = 0; k < self->scalar_count; k++)
        kiln_experiment_put_size(changes, KILN_KEY_ARG, self->scalars[k], sizes[k]);
    if (kiln_result_guess(alternatives->result, "against-global"))
        kiln_experiment_put_shape(changes, KILN_KEY_AGAINST_GLOBAL, NULL, global);
}

/* The range covers the output, whichever way it lies. */
static void add_combination(const kiln_alternatives *alternatives, const puzzle *self,
                            const size_t sizes[MOST_SCALARS])
{
    const size_t count = MAX(self->scalar_count, 1);
    if (!alternatives->result->range.global[1]) {
        add_sizes(alternatives, self, sizes, (size_t[3]){self->output ? self->output : sizes[0]});
        return;
    }
    for (size_t x = count; x-- > 0;)
        for (size_t y = 0; y < count; y++)
            if ((x != y || count == 1) && (!self->output || sizes[x] * sizes[y] == self->output))
                add_sizes(alternatives, self, sizes, (size_t[3]){sizes[x], sizes[y]});
}

void kiln_alternatives_add_sizes(const kiln_alternatives *alternatives)
{
    const kiln_result *result = alternatives->result;
    const puzzle self = read_puzzle(alternatives);
    const size_t as_run[MOST_SCALARS] = {result->n};
    bool is_explained = true;
    for (size_t i = 0; i < self.array_count; i++)
        is_explained &= is_product(as_run, self.counts[i]);
    if (is_explained || self.value_count == 0 || result->range.global[2] ||
        (!kiln_result_guess(result, "size") && self.scalar_count < 2))
        return;
    const size_t combinations =
        (size_t)pow((double)self.value_count, (double)MAX(self.scalar_count, 1));
    size_t sizes[MOST_SCALARS];
    size_t best = 1;
    for (size_t i = 0; i < combinations; i++)
        best = MAX(best, explain(&self, i, sizes));
    for (size_t i = 0; i < combinations; i++)
        if (explain(&self, i, sizes) == best && (sizes[0] != result->n || sizes[1]))
            add_combination(alternatives, &self, sizes);
}
