/* The sentence for a failure. */
#include "workbench/stress/shrink.h"

#include "base/size.h"
#include "workbench/result/format.h"

static const char *name_of(const kiln_subject *subject, size_t variable)
{
    static const char *const sides[] = {"the width", "the height", "the depth"};
    const char *name = subject->variables[variable].name;
    return name                                                 ? name
           : subject->variable_count == 1 || subject->is_sample ? "n"
                                                                : sides[MIN(variable, 2)];
}

static void add_names(GString *text, const kiln_subject *subject)
{
    for (size_t v = 0; v < subject->variable_count; v++)
        g_string_append_printf(text, "%s%s",
                               v == 0                            ? ""
                               : v + 1 < subject->variable_count ? ", "
                                                                 : " and ",
                               name_of(subject, v));
}

static bool holds(kiln_subject *subject, const kiln_trial *failure, kiln_case wanted)
{
    if (memcmp(wanted.sizes, failure->tried.sizes, sizeof wanted.sizes) == 0 ||
        failure->result->status == KILN_TIMED_OUT)
        return false;
    g_auto(kiln_trial) trial = kiln_trial_repeat(subject, failure, wanted);
    return trial.outcome == KILN_TRIAL_HELD;
}

static bool holds_at(kiln_subject *subject, const kiln_trial *failure, size_t size)
{
    kiln_case square = failure->tried;
    for (size_t v = 0; v < subject->variable_count; v++)
        square.sizes[v] = size;
    return holds(subject, failure, square);
}

/* The least power of two at whose multiples the case holds; 0 when there is none. */
static size_t find_multiple(kiln_subject *subject, const kiln_trial *failure)
{
    const size_t most = MAX(subject->tested->granule[0] * subject->shares[0], 16);
    for (size_t multiple = 2; multiple <= most; multiple *= 2) {
        const size_t size = kiln_size_round_up(kiln_case_largest_size(&failure->tried), multiple);
        if (holds_at(subject, failure, size) &&
            (multiple == most || holds_at(subject, failure, size + multiple)))
            return multiple;
    }
    return 0;
}

/* What it is about the sizes, if a case like it holds without that. */
static char *blame_sizes(kiln_subject *subject, const kiln_trial *failure)
{
    const kiln_case *tried = &failure->tried;
    kiln_case beyond_one = *tried;
    for (size_t v = 0; v < subject->variable_count; v++)
        beyond_one.sizes[v] = tried->sizes[v] == 1 ? 3 : tried->sizes[v];
    g_autoptr(GString) names = g_string_new(NULL);
    add_names(names, subject);
    if (holds_at(subject, failure, kiln_case_largest_size(tried)))
        return g_strconcat(names->str, " differ", NULL);
    if (holds(subject, failure, beyond_one))
        return g_strdup("a size is 1");
    if (tried->range == KILN_RANGE_ROUNDED)
        return g_strdup("the range is rounded up");
    const size_t multiple = find_multiple(subject, failure);
    if (multiple)
        return g_strdup_printf(
            "%s %s of %zu", names->str,
            subject->variable_count == 1 ? "is not a multiple" : "are not multiples", multiple);
    return g_strdup(kiln_case_largest_size(tried) > subject->result->n ? "the size is large"
                                                                       : NULL);
}

static void add_features(const kiln_subject *subject, const kiln_trial *failure,
                         GPtrArray *conditions)
{
    const kiln_case *tried = &failure->tried;
    const bool is_difference = !subject->has_reference && failure->result->status == KILN_WRONG;
    const char *const texts[] = {
        kiln_values_describe(tried->values),
        tried->scalars == KILN_SCALARS_DISTINCT ? "the scalars are not all 0.5" : NULL,
        tried->range == KILN_RANGE_SHORT ? "the range is shorter than the size" : NULL,
        tried->is_dirty ? "the output does not start at zero" : NULL,
        tried->is_unoptimised ? "it is built without optimisation" : NULL,
        is_difference && !tried->group && !tried->other && !tried->is_unoptimised
            ? "it is run twice"
            : NULL,
    };
    if (tried->group)
        g_ptr_array_add(conditions,
                        g_strdup_printf("the work-group is %s",
                                        kiln_format_sizes(failure->result->range.local).text));
    for (size_t i = 0;
         tried->scalars > KILN_SCALARS_DISTINCT && i < subject->result->argument_count; i++) {
        const kiln_argument *argument = &subject->result->arguments[i];
        const char *value = kiln_case_changed_integer(subject, failure->experiment, argument);
        if (value)
            g_ptr_array_add(conditions, g_strdup_printf("%s is %s", argument->name, value));
    }
    if (tried->reseeding)
        g_ptr_array_add(conditions,
                        g_strconcat("the seed is ",
                                    kiln_experiment_text(failure->experiment, KILN_KEY_SEED, NULL),
                                    NULL));
    if (tried->other)
        g_ptr_array_add(conditions,
                        g_strdup_printf("it runs on %s and not on %s", failure->result->device.name,
                                        tried->other->device.name));
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i])
            g_ptr_array_add(conditions, g_strdup(texts[i]));
}

char *kiln_trial_describe(kiln_subject *subject, const kiln_trial *failure)
{
    const kiln_case *tried = &failure->tried;
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    add_features(subject, failure, conditions);
    const bool fails_as_given = !kiln_status_is_success(subject->result->status);
    char *sizes = tried->sizes[0] && !fails_as_given && tried->range != KILN_RANGE_SHORT
                      ? blame_sizes(subject, failure)
                      : NULL;
    if (sizes)
        g_ptr_array_insert(conditions, 0, sizes);
    const bool changes = !subject->has_reference && failure->result->status == KILN_WRONG;
    GString *text =
        g_string_new(changes ? "The output changes" : kiln_status_title(failure->result->status));
    for (guint i = 0; i < conditions->len; i++)
        g_string_append_printf(text, " %s %s", i ? "and" : "when",
                               (const char *)conditions->pdata[i]);
    if (conditions->len == 0)
        g_string_append(text, !tried->sizes[0] ? " as given"
                              : fails_as_given ? " as given, and in a small case"
                                               : " at a small size");
    const bool has_names =
        sizes && g_str_has_prefix(sizes, name_of(subject, 0)) && subject->variable_count == 2;
    for (size_t v = 0; v < subject->variable_count && tried->sizes[0]; v++) {
        g_string_append(text, v == 0 ? ": " : has_names ? " by " : ", ");
        if (!has_names)
            g_string_append_printf(text, "%s = ", name_of(subject, v));
        g_string_append(text, kiln_format_count(tried->sizes[v]).text);
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
