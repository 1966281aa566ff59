/* Requests that send an experiment with its files, and are answered by a result. */
#include "workbench/client/client_private.h"

#include "base/bounds.h"
#include "base/error.h"
#include "judge/baseline.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/bundle/forms.h"
#include "workbench/bundle/nearby.h"
#include "workbench/client/vetting.h"
#include "workbench/inside/json.h"

static void note_left_out(const kiln_client *client, kiln_result *result)
{
    const char *left_out = kiln_client_left_out(client);
    g_auto(GStrv) lines = g_strsplit(left_out ? left_out : "", "\n", -1);
    for (size_t i = 0; lines[i]; i++)
        kiln_result_add_note(result, "%s", lines[i]);
}

void kiln_result_identify(kiln_result *result, const kiln_experiment *experiment)
{
    static const kiln_key names[] = {KILN_KEY_SAMPLE, KILN_KEY_KERNEL, KILN_KEY_SOURCE};
    for (size_t i = 0; i < G_N_ELEMENTS(names) && !*result->kernel; i++) {
        const char *name = kiln_experiment_text(experiment, names[i], NULL);
        result->kernel =
            name ? kiln_pool_string(kiln_result_pool(result), kiln_base_name(name)) : "";
    }
    if (result->n == 0)
        result->n = kiln_experiment_size(experiment, KILN_KEY_SIZE, 0);
}

static kiln_result *send_bundle(kiln_client *client, kiln_request request,
                                const kiln_experiment *experiment, const kiln_device *device,
                                const kiln_watch *watch)
{
    g_autoptr(kiln_experiment) placed = kiln_must(kiln_experiment_copy(experiment));
    kiln_experiment_put(placed, KILN_KEY_DEVICE, NULL, device->id, NULL);
    g_autoptr(GByteArray) packed = g_bytes_unref_to_array(
        client->machine
            ? kiln_bundle_pack_names(request.bundle, placed, watch ? watch->cancellable : NULL)
            : kiln_bundle_pack(request.bundle, placed));
    if (request.length > 0)
        g_byte_array_prepend(packed, request.data, (guint)request.length);
    request.data = packed->data;
    request.length = packed->len;
    request.experiment = experiment;
    request = kiln_request_with_time_limits(request, experiment);
    kiln_result *result = kiln_session_ask(&client->session, &request, watch, NULL);
    if (client->machine)
        kiln_result_vet(result);
    kiln_result_set_device(result, device); /* with its limits, which the reply leaves out */
    g_autoptr(kiln_peak) peak = kiln_peak_load(device);
    kiln_result_edit_extras(result)->peak = kiln_peak_rate(peak, result);
    return result;
}

static kiln_result *ask_for_result(kiln_client *client, kiln_request request,
                                   const kiln_experiment *experiment, const kiln_watch *watch)
{
    g_autoptr(kiln_bundle) fresh = client->held ? NULL : kiln_bundle_new();
    kiln_bundle *bundle = fresh ? fresh : client->held;
    g_autoptr(kiln_snapshot) snapshot = kiln_snapshot_take(bundle, experiment);
    request.bundle = bundle;
    kiln_error error;
    const char *choice = kiln_experiment_text(experiment, KILN_KEY_DEVICE, NULL);
    const kiln_device *device = kiln_client_choose(client, choice, watch, &error);
    kiln_result *result = device ? send_bundle(client, request, experiment, device, watch)
                                 : kiln_result_for_error(&error);
    if (device)
        kiln_snapshot_follow_form(snapshot, bundle, experiment, result);
    if (device && client->listing)
        kiln_snapshot_set_device(snapshot, &client->listing->devices, device);
    if (!fresh && (!client->last_held || client->last_held->source.hash != snapshot->source.hash ||
                   client->last_held->reference.hash != snapshot->reference.hash)) {
        kiln_snapshot_unref(client->last_held);
        client->last_held = g_steal_pointer(&snapshot);
    }
    kiln_result_set_snapshot(result, fresh ? snapshot : client->last_held);
    kiln_result_offer_header(result);
    kiln_result_identify(result, experiment);
    note_left_out(client, result);
    return result;
}

kiln_result *kiln_client_run(kiln_client *client, const kiln_experiment *experiment,
                             const kiln_watch *watch, kiln_ticket *ticket)
{
    static gint issued; /* so that no other client's worker can mistake one for its own */
    const kiln_ticket own = (kiln_ticket)g_atomic_int_add(&issued, 1) + 1;
    if (ticket)
        *ticket = own;
    return ask_for_result(client, (kiln_request){KILN_MESSAGE_RUN, .number = own}, experiment,
                          watch);
}

kiln_result *kiln_client_try(kiln_client *client, const kiln_experiment *experiment,
                             const kiln_watch *watch)
{
    return ask_for_result(client, (kiln_request){.kind = KILN_MESSAGE_RUN}, experiment, watch);
}

kiln_result *kiln_client_measure_footprints(kiln_client *client, const kiln_experiment *experiment,
                                            bool of_reference, const kiln_watch *watch)
{
    return ask_for_result(client, (kiln_request){KILN_MESSAGE_FOOTPRINTS, .number = of_reference},
                          experiment, watch);
}

kiln_result *kiln_client_run_baseline(kiln_client *client, const kiln_experiment *experiment,
                                      const kiln_watch *watch)
{
    return ask_for_result(client, (kiln_request){.kind = KILN_MESSAGE_BASELINE}, experiment, watch);
}

kiln_result *kiln_client_run_candidate(kiln_client *client, const kiln_experiment *experiment,
                                       const kiln_watch *watch)
{
    return ask_for_result(client, (kiln_request){.kind = KILN_MESSAGE_CANDIDATE}, experiment,
                          watch);
}

kiln_result *kiln_client_run_old_side(kiln_client *client, const kiln_experiment *experiment,
                                      const kiln_watch *watch)
{
    return ask_for_result(client,
                          (kiln_request){KILN_MESSAGE_BASELINE, .number = KILN_BASELINE_OLD},
                          experiment, watch);
}

kiln_result *kiln_client_run_new_side(kiln_client *client, const kiln_experiment *experiment,
                                      double seconds, const kiln_watch *watch)
{
    const size_t ms = (size_t)ceil(fmin(1000 * seconds, G_MAXINT));
    return ask_for_result(client, (kiln_request){KILN_MESSAGE_CANDIDATE, .number = ms}, experiment,
                          watch);
}

kiln_result *kiln_client_export(kiln_client *client, const kiln_experiment *experiment,
                                const kiln_sink *sink, const kiln_watch *watch)
{
    return ask_for_result(client, (kiln_request){KILN_MESSAGE_EXPORT, .sink = sink}, experiment,
                          watch);
}

kiln_result *kiln_client_inspect(kiln_client *client, const kiln_experiment *experiment,
                                 bool with_driver_code, const kiln_watch *watch)
{
    return ask_for_result(client, (kiln_request){KILN_MESSAGE_INSPECT, .number = with_driver_code},
                          experiment, watch);
}

kiln_result *kiln_client_rehearse(kiln_client *client, const kiln_experiment *experiment,
                                  const kiln_watch *watch)
{
    return ask_for_result(client, (kiln_request){.kind = KILN_MESSAGE_REHEARSE}, experiment, watch);
}

kiln_result *kiln_client_run_watched(kiln_client *client, const kiln_experiment *experiment,
                                     const kiln_watch *watch)
{
    kiln_result *result =
        ask_for_result(client, (kiln_request){.kind = KILN_MESSAGE_CHECK}, experiment, watch);
    if (kiln_result_extras(result)->wore_checker)
        kiln_session_end_worker(&client->session);
    return result;
}

kiln_result *kiln_client_record(kiln_client *client, const kiln_experiment *experiment,
                                const kiln_trace_request *wanted, const kiln_watch *watch)
{
    g_autofree char *preface =
        wanted ? kiln_json_to_text(kiln_record_to_wire(kiln_trace_request_fields, wanted), false)
               : g_strdup("");
    const size_t length = strlen(preface);
    return ask_for_result(client,
                          (kiln_request){KILN_MESSAGE_RECORD, length, preface, .length = length},
                          experiment, watch);
}
