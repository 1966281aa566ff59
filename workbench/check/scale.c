#include "workbench/check/scale.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/formula.h"
#include "base/size.h"
#include "model/experiment.h"
#include "model/result.h"
#include "model/sample.h"
#include "plan/origin.h"
#include "plan/plan.h"
#include "workbench/policy/guesses.h"

#include <math.h>

static const size_t comfortable_bytes = KILN_MIB;
static const double largest_factor = 16;
static const double largest_rest = 1024;

void kiln_scaled_clear(kiln_scaled *scaled)
{
    g_clear_pointer(&scaled->experiment, kiln_experiment_free);
    g_clear_pointer(&scaled->note, g_free);
}

static size_t work_items(const kiln_result *plan)
{
    return kiln_shape_volume(plan->range.global);
}

/* `number` as a formula in n, where it plainly follows from `unit`: a small multiple of it, give or
 * take a work-group. Else NULL. */
static char *as_multiple(double number, double unit, const char *unit_text)
{
    const double times = round(number / unit);
    const double rest = number - times * unit;
    return times >= 1 && times <= largest_factor && fabs(rest) <= MIN(unit / 16, largest_rest)
               ? g_strdup_printf("%.0f*%s%+.0f", times, unit_text, rest)
               : NULL;
}

/* `is_whole` says that the number is all of a count, and not one of its sides. */
static char *as_formula(kiln_key key, double number, bool is_whole, const kiln_result *plan)
{
    static const char *const powers[] = {"n", "n*n", "n*n*n"};
    const double n = (double)plan->n;
    if (key == KILN_KEY_ARG)
        return number == n ? g_strdup("n") : NULL;
    /* Beside an image of side 256, a count of 256 may well be a histogram's. */
    const size_t least = !is_whole ? 0 : plan->range.global[2] ? 2 : plan->range.global[1] ? 1 : 0;
    char *formula = NULL;
    for (size_t i = is_whole ? G_N_ELEMENTS(powers) : 1; !formula && i-- > least;)
        formula = as_multiple(number, pow(n, (double)i + 1), powers[i]);
    return formula;
}

/* Users type the size again, as in "-n 1M --count out=4M". Those numbers must shrink with it. */
static void tie_to_size(kiln_experiment *experiment, const kiln_result *plan)
{
    for (size_t i = 0; i < experiment->setting_count; i++) {
        const kiln_setting *setting = &experiment->settings[i];
        const kiln_key key = setting->key;
        if ((key != KILN_KEY_ARG && key != KILN_KEY_COUNT && key != KILN_KEY_GLOBAL) ||
            strpbrk(setting->value, "[@("))
            continue;
        g_auto(GStrv) parts = g_strsplit(setting->value, ",", -1);
        for (size_t k = 0; parts[k]; k++) {
            double number = 0;
            char *formula = kiln_formula_numbers(parts[k], &(kiln_scope){0}, &number, 1, NULL)
                                ? as_formula(key, number, key == KILN_KEY_COUNT && !parts[1], plan)
                                : NULL;
            if (formula) {
                g_free(parts[k]);
                parts[k] = formula;
            }
        }
        g_autofree char *tied = g_strjoinv(",", parts);
        kiln_experiment_put(experiment, key, setting->name, tied, NULL);
    }
    for (size_t i = 0; i < experiment->step_count; i++)
        tie_to_size(experiment->steps[i], plan);
}

/* Half the size, with the same ragged end: bounds faults live in the last, partial work-group. */
static size_t halve(const kiln_result *plan)
{
    const size_t group = MAX(plan->range.local[0], 16);
    return plan->n / 2 / group * group + plan->n % group;
}

/* A list or a file fits only the run that it was made for. */
static void drop_expectations(kiln_experiment *experiment, const kiln_result *plan)
{
    kiln_experiment_keep_types(experiment, plan);
    kiln_experiment_drop(experiment, KILN_KEY_EXPECT);
    kiln_experiment_drop(experiment, KILN_KEY_EXPECT_SUM);
}

/* Some samples' work grows far faster than their range. */
static size_t largest_size(const kiln_experiment *experiment)
{
    const kiln_sample *sample = kiln_origin_sample(experiment);
    return sample && sample->largest_simulated ? sample->largest_simulated : SIZE_MAX;
}

/* Arrays must not shrink beneath a large range that stays as it is. */
static bool is_lighter(const kiln_result *smaller, const kiln_result *plan, size_t most_work_items)
{
    return work_items(plan) > most_work_items
               ? work_items(smaller) < work_items(plan)
               : kiln_result_array_bytes(smaller) < kiln_result_array_bytes(plan) / 8 * 7;
}

static kiln_result *shrink(kiln_client *client, kiln_result *plan, size_t most_work_items,
                           const kiln_watch *watch, kiln_scaled *scaled)
{
    g_autoptr(kiln_experiment) trial = kiln_must(kiln_experiment_copy(scaled->experiment));
    tie_to_size(trial, plan);
    drop_expectations(trial, plan);
    const size_t largest = largest_size(trial);
    while (plan->n > largest || ((work_items(plan) > most_work_items ||
                                  kiln_result_array_bytes(plan) > comfortable_bytes) &&
                                 halve(plan) < plan->n && halve(plan) > 0)) {
        const size_t n = plan->n > largest ? largest : halve(plan);
        kiln_experiment_put(trial, KILN_KEY_SIZE, NULL, kiln_format_number((double)n).text, NULL);
        g_autoptr(kiln_result) smaller = kiln_client_rehearse(client, trial, watch);
        const bool helps = plan->n > largest || is_lighter(smaller, plan, most_work_items);
        if (!helps || work_items(smaller) == 0 ||
            (plan->status == KILN_BUILT && smaller->status != KILN_BUILT))
            break;
        kiln_result_free(plan);
        plan = g_steal_pointer(&smaller);
        kiln_experiment_free(scaled->experiment);
        scaled->experiment = kiln_must(kiln_experiment_copy(trial));
    }
    return plan;
}

/* A scalar that stayed large may now point past arrays that shrank, through no fault of the kernel.
 * A count that did may hide a fault. */
static void warn_of_fixed_numbers(const kiln_experiment *scaled, const kiln_result *plan,
                                  GString *note)
{
    for (size_t i = 0; i < plan->argument_count; i++) {
        const kiln_argument *argument = &plan->arguments[i];
        double number = 0;
        const bool scalar = argument->kind == KILN_PARAMETER_VALUE;
        const char *text =
            scalar ? argument->value : kiln_experiment_text(scaled, KILN_KEY_COUNT, argument->name);
        if (text && kiln_formula_numbers(text, &(kiln_scope){0}, &number, 1, NULL) &&
            number > (double)plan->n)
            g_string_append_printf(
                note, " %s%s stayed at %s; if it goes with the size, write it as a formula in n.",
                scalar ? "" : "The count of ", argument->name, text);
    }
}

/* A table's count can be a multiple of the size by chance. */
static void name_tied_counts(const kiln_experiment *asked, const kiln_experiment *scaled,
                             GString *note)
{
    for (size_t i = 0; i < asked->setting_count; i++) {
        const kiln_setting *setting = &asked->settings[i];
        if (setting->key == KILN_KEY_COUNT && !strchr(setting->value, ',') &&
            g_strcmp0(setting->value, kiln_experiment_text(scaled, setting->key, setting->name)) !=
                0)
            g_string_append_printf(
                note, " The count of %s shrank with it; if it is fixed, write it as (%s).",
                setting->name, setting->value);
    }
}

kiln_result *kiln_scale_for_checker(kiln_client *client, const kiln_experiment *asked,
                                    size_t most_work_items, const kiln_watch *watch,
                                    kiln_scaled *scaled)
{
    scaled->experiment = kiln_must(kiln_experiment_copy(asked));
    g_autoptr(kiln_result) plan = kiln_client_rehearse(client, scaled->experiment, watch);
    const size_t full_size = plan->n;
    if (work_items(plan) > 0)
        plan = shrink(client, plan, most_work_items, watch, scaled);
    if (kiln_result_array_bytes(plan) > KILN_MOST_CHECKED_BYTES) {
        kiln_error error;
        kiln_error_set(&error, KILN_UNSUPPORTED,
                       "Could not check: the arrays hold %s, and Oclgrind can watch about %s. "
                       "Use less data, or write the counts as formulas in n.",
                       kiln_format_bytes(kiln_result_array_bytes(plan)).text,
                       kiln_format_bytes(KILN_MOST_CHECKED_BYTES).text);
        kiln_result_fail(plan, &error);
    }
    if (plan->status != KILN_BUILT) {
        kiln_scaled_clear(scaled);
        return g_steal_pointer(&plan);
    }

    g_autoptr(GString) note = g_string_new(NULL);
    if (plan->n < full_size) {
        g_string_append_printf(note, " The size was scaled down from %s to %s.",
                               kiln_format_count(full_size).text, kiln_format_count(plan->n).text);
        warn_of_fixed_numbers(scaled->experiment, plan, note);
        name_tied_counts(asked, scaled->experiment, note);
    }
    /* Launches that are all alike need only show both sides of a swap. */
    const size_t most_launches =
        kiln_result_extras(plan)->follows_launch ? kiln_simulated_launches(work_items(plan)) : 2;
    if (plan->launches > most_launches) {
        g_string_append_printf(note, " The launches were scaled down from %s to %zu.",
                               kiln_format_count(plan->launches).text, most_launches);
        kiln_experiment_put(scaled->experiment, KILN_KEY_LAUNCHES, NULL,
                            kiln_format_count(most_launches).text, NULL);
        drop_expectations(scaled->experiment, plan);
    }
    scaled->note = note->len ? g_strconcat("Oclgrind is slow.", note->str, NULL) : NULL;
    scaled->work_items = work_items(plan);
    return NULL;
}
