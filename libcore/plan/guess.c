#include "plan/guess.h"

#include "base/bounds.h"
#include "base/size.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *words; /* with spaces between; "*word" may stand anywhere in the name */
    const char *value;
    const char *reason;
} naming_rule;

/* The first rule that matches wins. */
static const naming_rule integer_rules[] = {
    {"*offset *start *begin *first *base off lo low", "0", "the name suggests an offset"},
    {"*iter *loops *repeat *rounds *steps *passes reps", "4",
     "the name suggests a number of rounds"},
    {"i j k t *index *idx *step *stage *pass *level *shift inc incx incy", "1",
     "the name suggests a loop's index"},
    {"*radius *filter *mask *kernel *window *channel r", "3", "the name suggests a small width"},
    {"*groups *blocks", "groups", "the name suggests the number of work-groups"},
    {"*block *tile *local *group", "lx", "the name suggests the work-group's size"},
};

static const char *const extent_names[] = {
    "n count size len length num nelems numelements num_elements elements width w nx cols",
    "height h ny rows",
    "depth nz",
};

static bool matches(const char *words, const char *name)
{
    while (*(words += strspn(words, " "))) {
        const bool anywhere = *words == '*';
        const size_t length = strcspn(words, " ");
        char word[KILN_MAX_NAME_LENGTH];
        kiln_print(word, sizeof word, "%.*s", (int)(length - anywhere), words + anywhere);
        if (anywhere ? strcasestr(name, word) != NULL : strcasecmp(name, word) == 0)
            return true;
        words += length;
    }
    return false;
}

bool kiln_guess_names_extent(const char *name, size_t *dimension)
{
    for (*dimension = 0; *dimension < KILN_LENGTH(extent_names); ++*dimension)
        if (matches(extent_names[*dimension], name))
            return true;
    return false;
}

static bool has_parameter(const kiln_step *step, const char *words)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++)
        if (matches(words, step->kernel->parameters[i].name))
            return true;
    return false;
}

static naming_rule guess_integer(kiln_draft *draft, const kiln_step *step, const char *name,
                                 kiln_scalar scalar)
{
    const bool matrix_side = matches("k", name) && has_parameter(step, "m"); /* as in M, N, K */
    for (size_t i = 0; !matrix_side && i < KILN_LENGTH(integer_rules); i++) {
        const naming_rule *rule = &integer_rules[i];
        if (matches(rule->words, name) && (kiln_is_digit(*rule->value) || step->needs_local))
            return *rule;
    }
    size_t dimension = 0;
    const size_t size =
        step->plan->extent[kiln_guess_names_extent(name, &dimension) ? dimension : 0];
    if ((double)size > kiln_scalar_highest(scalar) && kiln_scalar_size(scalar) < sizeof(int32_t))
        return (naming_rule){.value = "4", .reason = "a small number, as the size does not fit"};
    return (naming_rule){
        .value = size == step->plan->n ? "n" : kiln_pool_print(&draft->plan->pool, "%zu", size),
        .reason = "an integer is usually the size"};
}

const char *kiln_guess_scalar(kiln_draft *draft, const kiln_step *step, const kiln_binding *binding)
{
    const kiln_type type = binding->parameter->type;
    naming_rule guess = {.value = "0.5", .reason = "a mild factor"};
    if (binding->parameter->kind == KILN_PARAMETER_SAMPLER)
        guess = (naming_rule){.value = "clamp-to-edge,nearest",
                              .reason = "safe at any whole coordinates"};
    else if (type.opaque)
        guess = (naming_rule){.value = "0",
                              .reason = "a struct's fields are unknown, so its bytes are zero"};
    else if (!kiln_scalar_is_real(type.scalar))
        guess = guess_integer(draft, step, binding->name, type.scalar);
    kiln_draft_guess(draft, KILN_KEY_ARG, binding->name, guess.value, guess.reason);
    return guess.value;
}

static bool is_indexed_by_expectation(const kiln_plan *plan, const kiln_array *array)
{
    for (size_t i = 0; i < plan->experiment->setting_count; i++) {
        const kiln_setting *setting = &plan->experiment->settings[i];
        if (setting->key == KILN_KEY_EXPECT && !kiln_contents_sets_count(setting->value) &&
            kiln_formula_mentions(setting->value, array->name))
            return true;
    }
    return false;
}

static bool step_uses(const kiln_step *step, const kiln_array *array, kiln_use use)
{
    for (size_t i = 0; step && i < step->kernel->parameter_count; i++)
        if (step->bindings[i].array == array &&
            kiln_outline_use(step->plan->outline, step->kernel->summary.name,
                             step->bindings[i].parameter->name) == use)
            return true;
    return false;
}

/* A product that adds to zeros is as right as one that assigns, but a saxpy that assigns is not. */
static void note_if_zeros_hide(kiln_draft *draft, const kiln_array *array)
{
    kiln_plan *plan = draft->plan;
    if (plan->reference && (step_uses(plan->reference, array, KILN_USE_WRITE_ONLY) ||
                            step_uses(&plan->steps[0], array, KILN_USE_WRITE_ONLY)))
        kiln_draft_note(
            draft,
            kiln_pool_print(&plan->pool,
                            "One kernel adds to %s and the other assigns to it, which is the same "
                            "on zeros. If its old contents matter, give it %s=random.",
                            array->name, array->name));
}

/* The reference overrules the source. If it looks at the old contents, they are an input: zeros or
 * poison would let "y = x" pass for "y += x". If an expectation does not, they do not matter. */
static kiln_use intended_use(const kiln_plan *plan, const kiln_array *array)
{
    if (is_indexed_by_expectation(plan, array) ||
        (array->use == KILN_USE_ACCUMULATE && step_uses(plan->reference, array, KILN_USE_READ)))
        return KILN_USE_READ;
    const bool replaced = array->use == KILN_USE_READ && !array->read_only &&
                          kiln_plan_setting(plan, KILN_KEY_EXPECT, array->name) &&
                          plan->launches == 1 && plan->step_count == 1;
    return replaced ? KILN_USE_WRITE_ONLY : array->use;
}

const char *kiln_guess_contents(kiln_draft *draft, const kiln_array *array)
{
    kiln_plan *plan = draft->plan;
    const bool swapped = kiln_plan_partner(plan, array) != NULL;
    const kiln_use use = intended_use(plan, array);
    const bool pure_output = use == KILN_USE_WRITE_ONLY;
    if (pure_output && !swapped)
        return NULL;
    const char *value = "0";
    const char *reason = NULL;
    if (pure_output) {
        reason = "the first launch only writes it";
    } else if (array->type.opaque) {
        reason = "a struct's fields are unknown, so its bytes are zero";
    } else if (use == KILN_USE_ACCUMULATE) {
        reason = "the kernel only adds to it";
        note_if_zeros_hide(draft, array);
    } else if (kiln_scalar_is_real(array->type.scalar)) {
        value =
            array->kind == KILN_PARAMETER_IMAGE ? "random(0,1,0.0625)" : "random(0.125,4,0.125)";
        reason = "positive, so that roots, logarithms and division are safe";
    } else {
        value = kiln_pool_print(&plan->pool, "random(0,%zu)", kiln_size_min(plan->n, 100) - 1);
        reason = "valid as indices too";
    }
    kiln_draft_guess(draft, KILN_KEY_ARG, array->name, value, reason);
    return value;
}

const char *kiln_guess_shape(size_t dimensions)
{
    return dimensions == 3 ? "n,n,n" : dimensions == 2 ? "n,n" : "n";
}

size_t kiln_guess_slack(const kiln_plan *plan, const kiln_array *array)
{
    static const size_t small_size = 2048;
    static const size_t least_bytes = KILN_MIB;
    static const size_t most_bytes = 64 * KILN_MIB;
    const size_t element = kiln_type_size(array->type);
    /* A small n may really be the side of a matrix, walked in rows or with four channels. */
    const size_t wanted =
        plan->n <= small_size ? 4 * kiln_size_max(plan->n * plan->n, array->count) : 0;
    size_t slack =
        kiln_size_max(kiln_size_min(wanted, most_bytes / element), least_bytes / element);
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++) {
        const size_t items = kiln_shape_volume(plan->steps[i].range.global);
        if (items > array->count)
            slack = kiln_size_max(slack, items - array->count);
    }
    slack = kiln_experiment_size(plan->experiment, KILN_KEY_SLACK, slack);

    const kiln_device *device = plan->device;
    const size_t limit =
        array->kind == KILN_PARAMETER_CONSTANT ? device->constant_memory : device->largest_buffer;
    const size_t room =
        (array->kind == KILN_PARAMETER_CONSTANT ? limit : limit - limit / 16) / element;
    return kiln_size_min(slack, room > array->count ? room - array->count : 0);
}
