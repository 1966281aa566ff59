/* The contents and the scalars of a case. */
#include "workbench/stress/case.h"

#include "model/type.h"

#include <math.h>

typedef struct {
    const char *words;
    const char *reals;
    double lowest; /* of whole numbers; nothing is done to them when both are 0 */
    double highest;
} value_set;

static const value_set sets[] = {
    [KILN_VALUES_AS_GIVEN] = {NULL, NULL, 0, 0},
    [KILN_VALUES_PRECISE] = {"the inputs use all their digits", "random(0.125,2)", 0, 0},
    [KILN_VALUES_SIGNED] = {"the inputs have both signs", "random(-4,4)", -1000, 1000},
    [KILN_VALUES_NEGATIVE] = {"the inputs are negative", "random(-4,-0.125)", -1000, -1},
    [KILN_VALUES_TIED] = {"the inputs have ties and zeros", "random(-2,2,1)", -1, 1},
    [KILN_VALUES_TINY] = {"the inputs are small", "random(0,0.001)", -1,
                          0}, /* to just past the size */
    [KILN_VALUES_OFFSET] = {"the inputs lie close together, far from 0", "random(1000,1001)", 0, 0},
    [KILN_VALUES_LARGE] = {"the inputs are large", "random(-10000,10000)", -1e6, 1e6},
    [KILN_VALUES_FAR_NEGATIVE] = {"the inputs are far below 0", "random(-20000,-10000)", -1e6,
                                  -5e5},
};

const char *kiln_values_describe(kiln_values values)
{
    return sets[values].words;
}

/* A signed number that overflows has no right answer, so it goes to its limits only where the
 * reference takes care of that. */
static bool goes_to_limits(const kiln_subject *subject, kiln_scalar scalar)
{
    return kiln_scalar_lowest(scalar) == 0 ||
           (scalar == KILN_INT && subject->reference && subject->reference->computes_wide);
}

static char *wide_integers(const kiln_subject *subject, const kiln_case *self,
                           kiln_integers integers, kiln_scalar scalar)
{
    const kiln_values values = self->values;
    double lowest = sets[values].lowest;
    double highest = values == KILN_VALUES_TINY ? (double)kiln_case_largest_size(self) + 1
                                                : sets[values].highest;
    if (values == KILN_VALUES_LARGE && goes_to_limits(subject, scalar)) {
        lowest = -INFINITY;
        highest = 0x1p52;
    }
    lowest = fmax(lowest, integers == KILN_INTEGERS_ANY ? kiln_scalar_lowest(scalar) : 0);
    highest = fmin(highest, kiln_scalar_highest(scalar));
    /* A formula does not wrap as a kernel's arithmetic does. */
    const bool may_wrap = values >= KILN_VALUES_LARGE || kiln_scalar_size(scalar) < sizeof(int32_t);
    if (integers == KILN_INTEGERS_SMALL || lowest >= highest ||
        (may_wrap && kiln_subject_expects(subject, NULL)))
        return NULL;
    return g_strdup_printf("random(%.0f,%.0f)", lowest, highest);
}

/* As indices they must suit the shortest side. */
static char *small_integers(const kiln_subject *subject, const kiln_case *self)
{
    size_t least = 100;
    for (size_t v = 0; v < subject->variable_count; v++)
        least = MIN(least, self->sizes[v]);
    return subject->reference && subject->variable_count > 1 && least > 0
               ? g_strdup_printf("random(0,%zu)", least - 1)
               : NULL;
}

static char *choose_contents(const kiln_subject *subject, const kiln_case *self, size_t index)
{
    const kiln_argument *argument = &subject->result->arguments[index];
    kiln_type type;
    if (!kiln_type_parse(argument->type, &type))
        return NULL;
    if (g_str_equal(argument->value, "0"))
        return g_strdup(self->is_dirty && !subject->tested->uses_atomics &&
                                !(subject->reference && subject->reference->uses_atomics)
                            ? "random(1,9,1)"
                            : NULL);
    if (!g_str_has_prefix(argument->value, "random"))
        return NULL;
    if (kiln_scalar_is_real(type.scalar))
        return g_strdup(sets[self->values].reals);
    char *wide = wide_integers(subject, self, subject->arrays[index].integers, type.scalar);
    return wide || argument->kind == KILN_PARAMETER_IMAGE ? wide : small_integers(subject, self);
}

/* Reals rise, since a lower limit comes before its upper one, and stay below 1. */
static const char *choose_scalar(const kiln_subject *subject, const kiln_case *self,
                                 const kiln_argument *argument, size_t *reals)
{
    static const char *const distinct[] = {"0.3", "0.45", "0.7", "0.85", "0.9", "0.95"};
    static const char *const whole[][3] = {
        {"0", "1", "3"}, {"1", "1", "2"}, {"3", "1", "5"}, {"4", "1", "5"}};
    if (self->scalars == KILN_SCALARS_AS_GIVEN || !kiln_formula_is_constant(argument->value))
        return NULL;
    if (kiln_argument_is_real(argument))
        return subject->is_sample ? NULL : distinct[(*reals)++ % G_N_ELEMENTS(distinct)];
    /* The counts would go back to their guesses, and an expectation would cover too much. */
    if (subject->variable_count > 1 && kiln_subject_expects(subject, NULL))
        return NULL;
    for (size_t i = 0; self->scalars > KILN_SCALARS_DISTINCT && subject->shares[0] == 1 &&
                       i < G_N_ELEMENTS(whole);
         i++)
        if (g_str_equal(argument->value, whole[i][0]))
            return whole[i][self->scalars - KILN_SCALARS_DISTINCT];
    return NULL;
}

void kiln_case_put_values(const kiln_subject *subject, const kiln_case *self,
                          kiln_experiment *experiment)
{
    size_t reals = 0;
    for (size_t i = 0; i < subject->result->argument_count; i++) {
        const kiln_argument *argument = &subject->result->arguments[i];
        if (!argument->value || argument->kind == KILN_PARAMETER_SAMPLER ||
            !kiln_subject_may_vary(subject, argument))
            continue;
        g_autofree char *value = argument->count
                                     ? choose_contents(subject, self, i)
                                     : g_strdup(choose_scalar(subject, self, argument, &reals));
        if (value && !g_str_equal(value, argument->value))
            kiln_experiment_put(experiment, KILN_KEY_ARG, argument->name, value, NULL);
    }
}
