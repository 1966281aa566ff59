#include "workbench/drivers/probe.h"

#include "workbench/cleanup.h"
#include "workbench/result/json.h"

static const double default_seconds = 15;
static const double most_seconds = 3600;
static const int most_workers = 16;

double kiln_probe_seconds(char **environment)
{
    const char *text = g_environ_getenv(environment, "KILN_DRIVER_TIMEOUT");
    const double seconds = text ? g_ascii_strtod(text, NULL) : 0;
    return seconds > 0 ? MIN(seconds, most_seconds) : default_seconds;
}

kiln_result *kiln_probe_ask(kiln_session *session, const char *library, double seconds,
                            GCancellable *cancellable, kiln_pool *pool, kiln_device_list *devices)
{
    const kiln_request request = {KILN_MESSAGE_LIST_DEVICES, .data = library,
                                  .length = strlen(library), .driver_seconds = seconds};
    const kiln_watch watch = {.cancellable = cancellable};
    g_auto(kiln_message) reply = {0};
    kiln_result *failure = kiln_session_ask(session, &request, &watch, &reply);
    if (failure || kiln_devices_from_json(reply.data, pool, devices))
        return failure;
    *devices = (kiln_device_list){0};
    kiln_session_end_worker(session);
    return kiln_result_for_error(
        &(kiln_error){KILN_CRASHED, .message = "The list of devices arrived damaged."});
}

static kiln_driver_state state_after(kiln_status status)
{
    switch (status) {
    case KILN_NO_DEVICE: return KILN_DRIVER_UNLOADABLE;
    case KILN_TIMED_OUT: return KILN_DRIVER_HUNG;
    default: return KILN_DRIVER_CRASHED;
    }
}

typedef struct {
    char **environment;
    GCancellable *cancellable;
} probe_setting;

static void run_probe(void *task, void *user_data)
{
    kiln_probe *probe = task;
    const probe_setting *setting = user_data;
    kiln_session session = {.environment = kiln_vendors_restrict(setting->environment,
                                                                 kiln_vendor_name(probe->vendor))};
    g_autoptr(kiln_result) failure =
        kiln_probe_ask(&session, probe->vendor->library, kiln_probe_seconds(setting->environment),
                       setting->cancellable, &probe->pool, &probe->devices);
    kiln_session_clear(&session);
    if (!failure)
        return;
    probe->state = state_after(failure->status);
    probe->fault = kiln_pool_string(&probe->pool, failure->message);
    for (size_t i = 0; i < failure->note_count; i++)
        probe->fault = kiln_pool_print(&probe->pool, "%s %s", probe->fault, failure->notes[i]);
}

static void clear_probe(void *probe)
{
    kiln_pool_clear(&((kiln_probe *)probe)->pool);
}

GArray *kiln_probe_drivers(const kiln_vendors *vendors, char **environment,
                           GCancellable *cancellable)
{
    g_autoptr(GArray) probes = g_array_new(FALSE, TRUE, sizeof(kiln_probe));
    g_array_set_clear_func(probes, clear_probe);
    g_array_set_size(probes, vendors->entries->len);

    /* Side by side, so that several hanging drivers cost one wait. */
    probe_setting setting = {environment, cancellable};
    GThreadPool *threads = g_thread_pool_new(run_probe, &setting, most_workers, FALSE, NULL);
    for (guint i = 0; i < probes->len; i++) {
        kiln_probe *probe = &g_array_index(probes, kiln_probe, i);
        probe->vendor = &g_array_index(vendors->entries, kiln_vendor, i);
        probe->fault = probe->vendor->fault;
        if (probe->fault)
            probe->state = KILN_DRIVER_UNNAMED;
        else
            g_thread_pool_push(threads, probe, NULL);
    }
    g_thread_pool_free(threads, FALSE, TRUE);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&probes);
}
