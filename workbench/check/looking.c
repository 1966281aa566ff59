#include "workbench/check/looking.h"

#include "base/error.h"
#include "workbench/bundle/forms.h"
#include "workbench/recorder/loader.h"

const char *kiln_recorder_absence(kiln_machine *machine)
{
    if (kiln_simulator_is_available(machine, true))
        return NULL;
    if (!kiln_recorder_is_built())
        return "This Kiln was built without its plugin for Oclgrind. Install Oclgrind with its "
               "headers and LLVM's (on Debian 12: apt install oclgrind liboclgrind-dev llvm-14-dev "
               "g++; on 13, see “Installing” in the manual), and build Kiln afresh.";
    return kiln_simulator_absence(machine);
}

kiln_client *kiln_recorder_client_new(kiln_machine *machine)
{
    static const char *const variables[] = {
        "OCLGRIND_INTERACTIVE=1", /* or variables would lose their names */
        "OCLGRIND_QUICK=1",       /* or it would list every work-group */
        "OCLGRIND_GLOBAL_MEM_SIZE=4294967295",
        NULL,
    };
    return kiln_simulator_client_new(machine, true, variables);
}

/* The time-out was meant for a device. Here the limit on instructions ends a kernel. */
static void allow_time(kiln_experiment *prepared)
{
    static const char least_seconds[] = "60";
    const double seconds = kiln_experiment_number(prepared, KILN_KEY_TIMEOUT, 1);
    if (seconds > 0 && seconds < g_ascii_strtod(least_seconds, NULL))
        kiln_experiment_put(prepared, KILN_KEY_TIMEOUT, NULL, least_seconds, NULL);
}

static kiln_result *record(kiln_client *recorder, const kiln_experiment *experiment,
                           const kiln_trace_request *request, const kiln_watch *watch)
{
    kiln_error error;
    const char *verb = request ? "trace" : "profile";
    kiln_machine *machine = kiln_client_machine(recorder);
    if (machine && !kiln_client_devices(recorder, watch, &error))
        return kiln_result_for_error(&error);
    if (kiln_recorder_absence(machine)) {
        kiln_error_set(&error, KILN_UNSUPPORTED, "Could not %s: %s", verb,
                       kiln_recorder_absence(machine));
        return kiln_result_for_error(&error);
    }
    g_autoptr(kiln_experiment) prepared = kiln_simulator_prepare(experiment);
    allow_time(prepared);
    if (!request) { /* an idle option: a profile changes its program, which a trace must not get */
        g_autofree char *options = g_strconcat(
            kiln_experiment_text(prepared, KILN_KEY_OPTIONS, NULL), " -fno-jump-tables", NULL);
        kiln_experiment_put(prepared, KILN_KEY_OPTIONS, NULL, options, NULL);
    }
    kiln_result *result = kiln_client_record(recorder, prepared, request, watch);
    if ((result->status == KILN_CRASHED || result->status == KILN_NO_DEVICE) &&
        kiln_result_extras(result)->cause != KILN_CAUSE_MACHINE) {
        kiln_error_set(&error, KILN_UNSUPPORTED, "Could not %s: Oclgrind %s.", verb,
                       result->device.id ? "itself crashed on this kernel" : "would not start");
        kiln_result_fail(result, &error);
    }
    return result;
}

kiln_result *kiln_take_profile(kiln_client *recorder, const kiln_experiment *experiment,
                               const kiln_watch *watch)
{
    return record(recorder, experiment, NULL, watch);
}

kiln_result *kiln_take_trace(kiln_client *recorder, const kiln_experiment *experiment,
                             const kiln_trace_request *request, const kiln_watch *watch)
{
    return record(recorder, experiment, request, watch);
}

static kiln_experiment *with_retries(const kiln_experiment *experiment, const kiln_result *run)
{
    kiln_experiment *copy = kiln_must(kiln_experiment_copy(experiment));
    for (size_t i = run->guess_count - kiln_result_extras(run)->retried_count; i < run->guess_count;
         i++)
        kiln_experiment_set(copy, run->guesses[i].setting, run->guesses[i].value, NULL);
    return copy;
}

kiln_experiment *kiln_experiment_as_run(const kiln_experiment *experiment, const kiln_result *run)
{
    kiln_experiment *copy = with_retries(experiment, run);
    g_autofree char *text = kiln_result_form_text(run);
    if (text)
        kiln_experiment_put(copy, KILN_KEY_CODE, NULL, text, NULL);
    else if (run->device.type == KILN_DEVICE_CPU)
        kiln_simulator_choose_cpu_form(copy);
    return copy;
}

bool kiln_limits_are_waived(kiln_machine *machine, const kiln_experiment *experiment)
{
    return kiln_experiment_text(experiment, KILN_KEY_LIMIT, NULL) &&
           kiln_experiment_text(experiment, KILN_KEY_WEIGHT, NULL) &&
           kiln_recorder_absence(machine);
}

/* Limits are about a GPU, so a sample is held to them in its form for one. */
void kiln_hold_to_limits(kiln_machine *machine, const kiln_experiment *experiment, kiln_result *run,
                         const kiln_watch *watch)
{
    if (!kiln_status_is_success(run->status) ||
        !kiln_experiment_text(experiment, KILN_KEY_LIMIT, NULL))
        return;
    if (kiln_limits_are_waived(machine, experiment)) {
        run->message = kiln_pool_print(kiln_result_pool(run),
                                       "%s Its limits were not checked, since that needs Oclgrind.",
                                       run->message);
        return;
    }
    g_autoptr(kiln_client) recorder = kiln_recorder_client_new(machine);
    g_autoptr(kiln_experiment) same = with_retries(experiment, run);
    g_autoptr(kiln_result) profile = kiln_take_profile(recorder, same, watch);
    if (kiln_status_is_success(profile->status)) {
        run->message = kiln_pool_print(
            kiln_result_pool(run), "%s Its profile is within the limits%s.", run->message,
            kiln_result_costs(profile)->sampling.is_whole ? ""
                                                          : ", in a sample of its work-groups");
        return;
    }
    kiln_error error;
    kiln_error_set(&error, profile->status, "%s%s",
                   kiln_result_costs(profile) ? "" : "Its limits were not checked. ",
                   profile->message);
    kiln_error_blame(&error, profile->setting ? profile->setting : "limit", NULL);
    if (run->status == KILN_VERIFIED)
        kiln_result_add_note(run, "The output itself is right.");
    kiln_result_fail(run, &error);
    kiln_result_edit_extras(run)->cause = KILN_CAUSE_LIMIT;
}

bool kiln_result_lacks_work(const kiln_result *run)
{
    return kiln_status_is_success(run->status) && run->time_ns.kernel > 0 && !run->variant &&
           (isnan(run->gb_per_s) || isnan(run->gflop_per_s));
}

void kiln_result_count_work(kiln_machine *machine, const kiln_experiment *experiment,
                            kiln_result *run, const kiln_watch *watch)
{
    g_autoptr(kiln_client) recorder = kiln_recorder_client_new(machine);
    g_autoptr(kiln_experiment) same = kiln_experiment_as_run(experiment, run);
    g_autoptr(kiln_result) profile = kiln_take_profile(recorder, same, watch);
    const kiln_costs *costs = kiln_result_costs(profile);
    if (!costs || costs->sampling.is_partial) {
        kiln_result_add_note(run, "Its bytes and FLOPs were not counted. %s",
                             costs ? "A work-group was too long to profile in full."
                                   : profile->message);
        return;
    }
    kiln_result_add_note(run, "The work behind its rates is a model's count, in which every access "
                              "counts even if a cache serves it.");
    const kiln_cost_totals *totals = &costs->totals;
    if (isnan(run->gb_per_s))
        run->gb_per_s =
            (totals->global_bytes_read + totals->global_bytes_written) / run->time_ns.kernel;
    if (isnan(run->gflop_per_s))
        run->gflop_per_s = totals->flops / run->time_ns.kernel;
    kiln_result_edit_extras(run)->is_work_counted = true;
}
