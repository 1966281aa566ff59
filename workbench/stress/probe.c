#include "workbench/stress/probe.h"

#include "base/size.h"

enum {
    LEAST_ROOM = 1 << 14, /* elements */
    MOST_ROOM = 1 << 22,
    CONSTANT_ROOM = 1 << 11,
    MOST_HALO = 64,
    MOST_LAUNCHES = 16,
};

kiln_case kiln_probe_case(const kiln_subject *subject, size_t index, size_t unit)
{
    static const size_t shapes[2][KILN_PROBES][KILN_MOST_SIZES] = {
        {{23, 17, 13, 11}, {12, 19, 29, 31}, {34, 14, 21, 9}},
        {{3, 2, 1, 1}, {1, 3, 4, 2}, {4, 1, 2, 5}},
    };
    kiln_case probe = {.values = KILN_VALUES_PRECISE};
    for (size_t v = 0; v < subject->variable_count; v++)
        probe.sizes[v] = subject->variables[v].fixed ? subject->variables[v].fixed
                                                     : unit * shapes[unit > 1][index][v];
    return probe;
}

static size_t room_for(const kiln_subject *subject, const kiln_case *probe)
{
    const size_t volume = kiln_sizes_volume(probe->sizes);
    const size_t largest = kiln_case_largest_size(probe);
    const size_t degree = subject->tested->dimensions == 3                    ? 3
                          : largest < 256 || subject->tested->dimensions == 2 ? 2
                                                                              : 1;
    return MAX(kiln_size_times(4, MAX(volume, kiln_term_value((kiln_term){{degree}},
                                                              (size_t[KILN_MOST_SIZES]){largest}))),
               LEAST_ROOM);
}

/* Each probe has other values, so that an extent which follows the data fits no formula. */
static void make_room(const kiln_subject *subject, const kiln_argument *argument, size_t index,
                      size_t room, kiln_experiment *experiment)
{
    static const char *const contents[2][KILN_PROBES] = {
        {"random(0,4)", "random(0,99)", "random(0,26)"},
        {"random(0.125,1)", "random(0.125,4)", "random(0.25,2)"}};
    if (!kiln_guess_for(subject->result, KILN_KEY_COUNT, argument) &&
        !kiln_count_is_fixed(subject->given, subject->result, argument) &&
        !kiln_experiment_text(experiment, KILN_KEY_COUNT, argument->name))
        return; /* a step sets it */
    if (!kiln_argument_is_field(argument))
        kiln_experiment_put_size(experiment, KILN_KEY_COUNT, argument->name,
                                 argument->kind == KILN_PARAMETER_CONSTANT ? CONSTANT_ROOM : room);
    const bool is_data = kiln_experiment_text(subject->given, KILN_KEY_ARG, argument->name);
    if (argument->value && (is_data || g_str_has_prefix(argument->value, "random")) &&
        !g_str_equal(argument->value, "0"))
        kiln_experiment_put(experiment, KILN_KEY_ARG, argument->name,
                            contents[kiln_argument_is_real(argument)][index], NULL);
}

bool kiln_probe_measure(const kiln_subject *subject, const kiln_case *probe, size_t index,
                        bool of_tested, size_t *extents)
{
    static const kiln_key unwanted[] = {KILN_KEY_EXPECT, KILN_KEY_EXPECT_SUM, KILN_KEY_ASSUME};
    const kiln_result *given = subject->result;
    const size_t room = room_for(subject, probe);
    if (room > MOST_ROOM)
        return false;
    kiln_experiment *experiment = kiln_case_experiment(subject, probe);
    for (size_t i = 0; i < given->argument_count; i++)
        if (kiln_argument_is_buffer(&given->arguments[i]) && given->arguments[i].count > 0)
            make_room(subject, &given->arguments[i], index, room, experiment);
    kiln_experiment_put_size(experiment, KILN_KEY_SEED, NULL, index + 1);
    if (kiln_result_extras(given)->has_until) /* on these values it may never hold */
        kiln_experiment_put_size(experiment, KILN_KEY_LAUNCHES, NULL,
                                 CLAMP(given->launches, 1, MOST_LAUNCHES));
    for (size_t i = 0; i < G_N_ELEMENTS(unwanted); i++)
        kiln_experiment_drop(experiment, unwanted[i]);
    g_autoptr(kiln_result) result = kiln_subject_run(
        subject, of_tested ? KILN_JOB_FOOTPRINTS : KILN_JOB_REFERENCE_FOOTPRINTS, experiment);
    const kiln_extras *extras = kiln_result_extras(result);
    memset(extents, 0, given->argument_count * sizeof *extents);
    for (const kiln_footprint *found = extras->footprints;
         found < extras->footprints + extras->footprint_count; found++) {
        const kiln_argument *argument = kiln_result_argument(given, found->name);
        if (argument &&
            found->extent < (argument->kind == KILN_PARAMETER_CONSTANT ? CONSTANT_ROOM : room))
            extents[argument - given->arguments] = found->extent;
    }
    return result->status == KILN_RAN;
}

typedef struct {
    kiln_case probes[KILN_PROBES];
    size_t extents[KILN_PROBES];
} readings;

/* As factor * term, give or take the same few elements. */
static bool fit_line(const readings *seen, kiln_term term, kiln_array_rule *rule)
{
    int64_t values[KILN_PROBES];
    for (size_t p = 0; p < KILN_PROBES; p++)
        values[p] = (int64_t)kiln_term_value(term, seen->probes[p].sizes);
    if (values[0] == values[1])
        return false;
    const int64_t factor =
        ((int64_t)seen->extents[0] - (int64_t)seen->extents[1]) / (values[0] - values[1]);
    const int64_t extra = (int64_t)seen->extents[0] - factor * values[0];
    for (size_t p = 0; p < KILN_PROBES; p++)
        if (factor * values[p] + extra != (int64_t)seen->extents[p])
            return false;
    *rule = (kiln_array_rule){term, (size_t)factor, (size_t)MAX(extra, 0),
                              .integers = KILN_INTEGERS_SMALL};
    return factor > 0 && ABS(extra) <= MAX(MOST_HALO, factor);
}

/* A stencil may leave out the last rows. */
static bool fit_with_border(const readings *seen, kiln_term term, kiln_array_rule *rule)
{
    for (size_t p = 0; p < KILN_PROBES; p++) {
        const size_t value = kiln_term_value(term, seen->probes[p].sizes);
        if (seen->extents[p] > value || 10 * seen->extents[p] < 7 * value)
            return false;
    }
    *rule = (kiln_array_rule){term, .factor = 1};
    return kiln_term_degree(term) > 1;
}

static kiln_array_rule fit(const kiln_subject *subject, const readings *seen)
{
    static bool (*const ways[])(const readings *, kiln_term, kiln_array_rule *) = {fit_line,
                                                                                   fit_with_border};
    const size_t *extents = seen->extents;
    if (extents[0] == extents[1] &&
        extents[1] == extents[2]) /* bins may be touched and left as they were */
        return (kiln_array_rule){
            .extra = extents[0] > 1 && subject->tested->uses_atomics ? 0 : extents[0]};
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        for (unsigned code = 1; code < 1U << 2 * subject->variable_count; code++) {
            const kiln_term term = {{code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6}};
            kiln_array_rule rule;
            bool is_free = kiln_term_degree(term) <= KILN_MOST_SIZES;
            for (size_t v = 0; way == 0 && v < subject->variable_count; v++)
                is_free &= !term.powers[v] || !subject->variables[v].fixed;
            if (is_free && ways[way](seen, term, &rule))
                return rule;
        }
    }
    return (kiln_array_rule){.factor = 0};
}

void kiln_probe_fit_counts(const kiln_subject *subject, kiln_array_rule *rules)
{
    const size_t count = subject->result->argument_count;
    const kiln_traits *traits = subject->reference ? subject->reference : subject->tested;
    const size_t unit = MAX(kiln_shape_multiple(traits->granule), 1);
    g_autofree size_t *extents = g_new0(size_t, KILN_PROBES * count + 1);
    readings seen;
    bool ok = true;
    for (size_t p = 0; p < KILN_PROBES; p++) {
        seen.probes[p] = kiln_probe_case(subject, p, unit);
        ok = ok && kiln_probe_measure(subject, &seen.probes[p], p, !subject->reference,
                                      extents + p * count);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t p = 0; p < KILN_PROBES; p++)
            seen.extents[p] = ok ? extents[p * count + i] : 0;
        rules[i] = fit(subject, &seen);
    }
}
