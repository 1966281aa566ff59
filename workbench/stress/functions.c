#include "workbench/stress/functions.h"

#include "base/formula.h"
#include "base/size.h"
#include "workbench/stress/probe.h"

static const char *taken_by_reference(const kiln_subject *subject)
{
    return kiln_result_extras(subject->result)->reference_takes;
}

bool kiln_function_ignores(const kiln_subject *subject, const char *name)
{
    return taken_by_reference(subject) && !kiln_formula_mentions(taken_by_reference(subject), name);
}

bool kiln_functions_need_square(const kiln_subject *subject)
{
    const kiln_result *result = subject->result;
    if (kiln_experiment_text(subject->given, KILN_KEY_INPUTS, NULL) ||
        (taken_by_reference(subject) && !kiln_result_argument(result, "n") &&
         !kiln_function_ignores(subject, "n")))
        return true;
    size_t sizes = 0;
    bool misses_a_size = false;
    bool takes_guessed_shape = false;
    for (const kiln_argument *argument = result->arguments;
         taken_by_reference(subject) && argument < result->arguments + result->argument_count;
         argument++) {
        const bool is_ignored = kiln_function_ignores(subject, argument->name);
        sizes += kiln_argument_is_guessed_size(result, argument);
        misses_a_size |= is_ignored && kiln_argument_is_guessed_size(result, argument);
        takes_guessed_shape |= !is_ignored && kiln_argument_is_buffer(argument) &&
                               kiln_guess_for(result, KILN_KEY_COUNT, argument);
    }
    return takes_guessed_shape && (misses_a_size || sizes < subject->tested->dimensions);
}

static bool answers(const kiln_subject *subject)
{
    kiln_case probe = kiln_probe_case(subject, 0, 1);
    kiln_case_fit(subject, &probe);
    g_autoptr(kiln_result) result =
        kiln_subject_run(subject, KILN_JOB_TRY, kiln_case_experiment(subject, &probe));
    return kiln_result_extras(result)->cause != KILN_CAUSE_REFERENCE;
}

/* Only the right product of distinct primes lets a function reshape the array. */
static bool find_term(kiln_subject *subject, kiln_array_rule *rule)
{
    const kiln_array_rule learnt = *rule;
    for (unsigned code = 1; code < 1U << subject->variable_count; code++) {
        *rule =
            (kiln_array_rule){{{code & 1, code >> 1 & 1, code >> 2 & 1, code >> 3}}, .factor = 1};
        if (answers(subject))
            return true;
    }
    *rule = learnt;
    return false;
}

bool kiln_function_learn_counts(kiln_subject *subject)
{
    if (!taken_by_reference(subject) || subject->variable_count < 2 || answers(subject))
        return true;
    for (size_t i = 0; i < subject->result->argument_count; i++) {
        const kiln_argument *argument = &subject->result->arguments[i];
        if (kiln_guess_for(subject->result, KILN_KEY_COUNT, argument) &&
            !kiln_function_ignores(subject, argument->name) &&
            find_term(subject, &subject->arrays[i]))
            return true;
    }
    return false;
}
