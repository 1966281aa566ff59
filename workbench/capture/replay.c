/* A saved launch is run again where it ran, which must give the recorded output bit for bit. */
#include "workbench/capture/launch.h"

#include "base/error.h"
#include "base/formula.h"
#include "model/experiment.h"
#include "model/result.h"

#include <glib/gstdio.h>

static const size_t most_bytes = (size_t)256 << 20;
/* A kernel that is quick and small is tried several times, to see a race. */
static const double quick_ns = 2e7;
static const size_t small_bytes = (size_t)16 << 20;
static const size_t tries = 3;

static void note(const kiln_saved_launch *self, const char *text)
{
    g_ptr_array_add(self->notes, g_strdup(text));
}

static kiln_result *try(const kiln_saved_launch *self, const kiln_experiment *experiment)
{
    g_autoptr(kiln_experiment) located = kiln_launch_locate(self, experiment);
    return kiln_client_try(self->client, located, self->watch);
}

static bool is_exact(const kiln_result *result)
{
    for (size_t i = 0; i < result->output_count; i++)
        if (result->outputs[i].largest_error > 0)
            return false;
    return result->status == KILN_VERIFIED;
}

static void drop_file(const kiln_saved_launch *self, const char *value)
{
    g_autofree char *path = g_build_filename(self->folder, value + 1, NULL);
    (void)g_unlink(path);
}

static bool is_bound_to(const kiln_experiment *experiment, const char *array)
{
    for (size_t i = 0; i < experiment->setting_count; i++)
        if (experiment->settings[i].key == KILN_KEY_BIND &&
            kiln_formula_mentions(experiment->settings[i].value, array))
            return true;
    return false;
}

/* The source hides writes behind casts and calls. Poison in whole numbers could be a wild index. */
static bool may_be_rewritten(const kiln_saved_launch *self, const kiln_argument *parameter)
{
    const kiln_parameter_facts *facts = kiln_result_parameter(self->inspection, parameter->name);
    return (facts && facts->takes_type) ||
           kiln_scalar_is_real(kiln_argument_type(parameter).scalar);
}

static bool fills_a_part(const kiln_result *result, const char *name)
{
    for (const kiln_output *output = result->outputs;
         output < result->outputs + result->output_count; output++)
        if (g_str_equal(output->name, name))
            return output->unwritten > 0 && output->unwritten == output->mismatches &&
                   output->unwritten < output->count;
    return false;
}

/* An output may have held the right values already, from the launch before, and an edit that left
 * some out would then pass. So one that the kernel fills starts as poison. True if that was exact.
 */
static bool start_as_poison(kiln_saved_launch *self, const kiln_argument *parameter)
{
    const char *name = parameter->name;
    const char *before = kiln_experiment_text(self->experiment, KILN_KEY_ARG, name);
    const char *after = kiln_experiment_text(self->experiment, KILN_KEY_EXPECT, name);
    if (!before || !after || is_bound_to(self->experiment, name))
        return false;
    const bool is_unchanged = g_str_equal(before, after);
    if (parameter->value && !(is_unchanged && may_be_rewritten(self, parameter)))
        return false;
    g_autoptr(kiln_experiment) bare = kiln_must(kiln_experiment_copy(self->experiment));
    kiln_experiment_put(bare, KILN_KEY_ARG, name, NULL, NULL);
    g_autoptr(kiln_result) result = try(self, bare);
    if (is_unchanged && fills_a_part(result, name))
        g_ptr_array_add(self->notes,
                        g_strdup_printf("%s already held what the kernel writes to it, so an edit "
                                        "that writes less would pass. Try another --launch.",
                                        name));
    if (!is_exact(result))
        return false;
    if (!is_unchanged)
        drop_file(self, before);
    kiln_experiment_free(self->experiment);
    self->experiment = g_steal_pointer(&bare);
    return true;
}

static bool agree(const kiln_result *one, const kiln_result *other)
{
    bool same = one->output_count == other->output_count;
    for (size_t i = 0; same && i < one->output_count; i++)
        same = one->outputs[i].mismatches == other->outputs[i].mismatches &&
               !(one->outputs[i].sum < other->outputs[i].sum ||
                 one->outputs[i].sum > other->outputs[i].sum);
    return same;
}

static char *list_mismatched(const kiln_result *result)
{
    GString *names = g_string_new(NULL);
    for (const kiln_output *output = result->outputs;
         output < result->outputs + result->output_count; output++)
        if (output->mismatches > 0 && !strchr(output->name, '.'))
            g_string_append_printf(names, "%s%s", names->len ? "," : "", output->name);
    return g_string_free(names, FALSE);
}

static bool holds_in_any_order(const kiln_saved_launch *self, const char *names)
{
    kiln_experiment_put(self->experiment, KILN_KEY_UNORDERED, NULL, names, NULL);
    g_autoptr(kiln_result) result = try(self, self->experiment);
    if (result->status != KILN_VERIFIED)
        kiln_experiment_drop(self->experiment, KILN_KEY_UNORDERED);
    return result->status == KILN_VERIFIED;
}

static void mark_varying(kiln_saved_launch *self, const kiln_result *result)
{
    g_autofree char *names = list_mismatched(result);
    g_auto(GStrv) each = g_strsplit(names, ",", -1);
    self->varies = true;
    if (!*names) {
        note(self, "Its output varies from run to run, within rounding.");
    } else if (kiln_result_extras(result)->tested.uses_atomics && holds_in_any_order(self, names)) {
        g_ptr_array_add(
            self->notes,
            g_strdup_printf("Its output varies from run to run: %s comes in any order.", names));
    } else {
        g_ptr_array_add(self->notes,
                        g_strdup_printf("Its output varies from run to run, so %s is recorded but "
                                        "not expected. “kiln check” finds races.",
                                        names));
        for (char **name = each; *name; name++)
            kiln_experiment_put(self->experiment, KILN_KEY_EXPECT, *name, NULL, NULL);
    }
}

/* Where replays differ from the recording, they either differ from each other or miss something. */
static void explain_difference(kiln_saved_launch *self, const kiln_result *first, bool was_exact)
{
    g_autoptr(kiln_result) second =
        was_exact || first->status == KILN_VERIFIED ? NULL : try(self, self->experiment);
    if (!second || !agree(first, second) || kiln_result_extras(first)->tested.uses_atomics)
        mark_varying(self, first);
    else if (!self->shot->local[0] && kiln_result_extras(first)->tested.uses_groups)
        note(self, "Its replay differs from the recording. It uses its work-group, which the "
                   "program left to the driver, so set the driver's choice with --local.");
    else
        g_ptr_array_add(self->notes,
                        g_strdup_printf("Its replay differs from the recording, so its output "
                                        "depends on more than its arguments, "
                                        "such as unset or stray memory: try “kiln check”. %s",
                                        first->message));
}

static size_t bytes_of(const kiln_shot *shot)
{
    size_t bytes = 0;
    for (size_t i = 0; i < shot->array_count; i++)
        bytes += shot->arrays[i].size;
    return bytes;
}

static const char *reason_to_refrain(const kiln_saved_launch *self)
{
    if (!kiln_shot_has_outputs(self->shot))
        return "This launch never ended, so only its inputs are saved. If it crashed the program, "
               "“kiln check” may say why.";
    if (!self->device)
        return "It was not replayed: Kiln does not find the device that it ran on.";
    return bytes_of(self->shot) > most_bytes
               ? "It was not replayed, since its arrays have over 256 MiB."
               : NULL;
}

/* Several tries, of which the first that is not exact is given; else the last. */
static kiln_result *seek_difference(kiln_saved_launch *self, bool *was_exact)
{
    for (size_t i = 0; i < self->shot->argument_count; i++)
        *was_exact |= start_as_poison(self, kiln_launch_parameter(self, i));
    for (size_t done = *was_exact;; done++) {
        kiln_result *result = try(self, self->experiment);
        if (!is_exact(result) || done + 1 >= tries || result->time_ns.kernel > quick_ns ||
            bytes_of(self->shot) > small_bytes)
            return result;
        *was_exact = true;
        kiln_result_free(result);
    }
}

bool kiln_launch_replay(kiln_saved_launch *self, kiln_error *error)
{
    if (reason_to_refrain(self)) {
        note(self, reason_to_refrain(self));
        return true;
    }
    bool was_exact = false;
    g_autoptr(kiln_result) result = seek_difference(self, &was_exact);
    const kiln_status status = result->status;
    if (status == KILN_REFUSED || status == KILN_UNSUPPORTED || status == KILN_BUILD_FAILED)
        return kiln_fail(error, status, "Kiln cannot replay it. %s", result->message);
    if (self->parted && (status == KILN_WRONG || status == KILN_INCONCLUSIVE))
        return kiln_refuse(error,
                           "Its argument %s shares memory with one of another type or alignment, "
                           "and separate copies give another result.",
                           self->parted);
    if (is_exact(result) && kiln_result_extras(result)->tested.takes_tickets) {
        self->varies = true;
        note(self, "Its output can vary from run to run, since it uses what an atomic returns.");
    } else if (status == KILN_VERIFIED ? !is_exact(result)
                                       : status == KILN_WRONG || status == KILN_INCONCLUSIVE) {
        explain_difference(self, result, was_exact);
    } else if (status != KILN_VERIFIED && status != KILN_RAN) {
        g_ptr_array_add(self->notes, g_strdup_printf("Its replay ended as “%s”. %s",
                                                     kiln_status_name(status), result->message));
    }
    return true;
}
