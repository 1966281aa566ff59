#include "gui/model/capture_job.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/size.h"
#include "gui/model/capture_folder.h"
#include "gui/model/lane.h"
#include "workbench/report/capture.h"

struct KilnCaptureJob {
    GStrv command;
    GStrv kernels;
    GArray *launches; /* of size_t */
    size_t disk_limit;
    char *working_folder;
    char *folder;
    KilnCaptureHandler handler;
    KilnLane *lane;
    GCancellable *interruption; /* the lane's own cancellable stops the saving */
    kiln_capture *capture;
    kiln_error error;

    GMutex lock;               /* for the rest */
    const kiln_ledger *ledger; /* while the program runs */
    KilnCaptureProgress progress;
};

static GStrv split_list(const char *text)
{
    g_auto(GStrv) parts = g_strsplit_set(text, ", \t", -1);
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (**part)
            g_strv_builder_add(items, *part);
    return g_strv_builder_end(items);
}

static bool read_command(KilnCaptureJob *job, const char *text, kiln_error *error)
{
    g_autoptr(GError) failure = NULL;
    return g_shell_parse_argv(text, NULL, &job->command, &failure) ||
           kiln_refuse(error, "%s",
                       g_error_matches(failure, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING)
                           ? "Type the command that starts the program."
                           : "The command has a quote that is not closed, or ends in a backslash.");
}

static char *resolve(const char *path, const char *base)
{
    const bool is_in_home = g_str_equal(path, "~") || g_str_has_prefix(path, "~/");
    g_autofree char *whole = is_in_home ? g_build_filename(g_get_home_dir(), path + 1, NULL) : NULL;
    return g_canonicalize_filename(whole ? whole : path, base);
}

/* An earlier capture would be moved aside, and the editor may hold one of its files. */
static char *name_new_folder(const char *parent)
{
    char *path = g_build_filename(parent, "capture", NULL);
    for (unsigned number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s/capture-%u", parent, number);
    }
    return path;
}

static bool read_folders(KilnCaptureJob *job, const KilnCaptureOrder *order, kiln_error *error)
{
    job->working_folder = resolve(*order->working_folder ? order->working_folder : ".", NULL);
    job->folder = *order->folder ? resolve(order->folder, job->working_folder)
                                 : name_new_folder(job->working_folder);
    return g_file_test(job->working_folder, G_FILE_TEST_IS_DIR) ||
           kiln_refuse(error, "There is no folder %s to run it in.", job->working_folder);
}

static bool read_choices(KilnCaptureJob *job, const KilnCaptureOrder *order, kiln_error *error)
{
    g_auto(GStrv) launches = split_list(order->launches);
    job->kernels = split_list(order->kernels);
    for (char **text = launches; *text; text++) {
        size_t number = 0;
        if (!kiln_size_parse(*text, "A launch's number", 1, KILN_MAX_SIZE, &number, error))
            return false;
        g_array_append_val(job->launches, number);
    }
    return !*order->disk_limit || kiln_size_parse(order->disk_limit, "The limit on disk use", 0,
                                                  KILN_MAX_SIZE, &job->disk_limit, error);
}

static void follow(KilnCaptureJob *job, const kiln_ledger *ledger)
{
    g_mutex_lock(&job->lock);
    job->ledger = ledger;
    job->progress.is_saving = !ledger;
    g_mutex_unlock(&job->lock);
}

static void note_saved(G_GNUC_UNUSED kiln_stage stage, double fraction, void *data)
{
    KilnCaptureJob *job = data;
    g_mutex_lock(&job->lock);
    job->progress.saved = fraction;
    g_mutex_unlock(&job->lock);
}

static void work(void *data, kiln_client *client, const kiln_watch *watch)
{
    KilnCaptureJob *job = data;
    const kiln_capture_request request = {.command = (const char *const *)job->command,
                                          .kernels = (const char *const *)job->kernels,
                                          .launches = (const size_t *)job->launches->data,
                                          .launch_count = job->launches->len,
                                          .disk_limit = job->disk_limit,
                                          .folder = job->folder,
                                          .working_folder = job->working_folder,
                                          .log = KILN_CAPTURE_OUTPUT};
    g_autoptr(kiln_recording) recording = kiln_recording_start(&request, &job->error);
    if (!recording)
        return;
    follow(job, recording->ledger);
    kiln_recording_wait(recording, job->interruption);
    follow(job, NULL);
    job->capture =
        kiln_capture_finish(recording, client, &(kiln_watch){watch->cancellable, note_saved, job});
}

static void finish(void *owner, void *data)
{
    const KilnCaptureJob *job = data;
    job->handler(owner, job->folder, job->capture, &job->error);
}

static void clear(void *data)
{
    KilnCaptureJob *job = data;
    g_clear_pointer(&job->lane, kiln_lane_free);
    g_clear_pointer(&job->capture, kiln_capture_free);
    g_strfreev(job->command);
    g_strfreev(job->kernels);
    g_array_unref(job->launches);
    g_free(job->working_folder);
    g_free(job->folder);
    g_object_unref(job->interruption);
    g_mutex_clear(&job->lock);
    g_application_release(g_application_get_default());
}

static KilnCaptureJob *job_new(KilnCaptureHandler handler)
{
    KilnCaptureJob *job = g_new(KilnCaptureJob, 1);
    *job = (KilnCaptureJob){.launches = g_array_new(FALSE, FALSE, sizeof(size_t)),
                            .disk_limit = KILN_USUAL_DISK_LIMIT,
                            .handler = handler,
                            .interruption = g_cancellable_new()};
    g_mutex_init(&job->lock);
    g_application_hold(g_application_get_default());
    return job;
}

KilnCaptureJob *kiln_capture_job_start(const KilnCaptureOrder *order, KilnCaptureHandler handler,
                                       void *owner, kiln_error *error)
{
    static const KilnJobType type = {work, NULL, finish, clear};
    g_autofree KilnCaptureJob *job = job_new(handler);
    if (!read_command(job, order->command, error) || !read_folders(job, order, error) ||
        !read_choices(job, order, error)) {
        clear(job);
        return NULL;
    }
    job->lane = kiln_lane_new();
    kiln_lane_push_timed(job->lane, &type, owner, job);
    return g_steal_pointer(&job);
}

/* Without the ledger's lock, which a program that is stopped could hold for ever. */
static size_t count_launches(const kiln_ledger *ledger)
{
    const size_t kernels = __atomic_load_n(&ledger->kernel_count, __ATOMIC_RELAXED);
    size_t launches = 0;
    for (size_t i = 0; i < kernels && i < KILN_LEDGER_KERNELS; i++)
        launches += __atomic_load_n(&ledger->kernels[i].launches, __ATOMIC_RELAXED);
    return launches;
}

KilnCaptureProgress kiln_capture_job_get_progress(KilnCaptureJob *job)
{
    g_mutex_lock(&job->lock);
    if (job->ledger)
        job->progress.launches = count_launches(job->ledger);
    const KilnCaptureProgress progress = job->progress;
    g_mutex_unlock(&job->lock);
    return progress;
}

void kiln_capture_job_interrupt(KilnCaptureJob *job)
{
    g_cancellable_cancel(job->interruption);
}

void kiln_capture_job_abandon(KilnCaptureJob *job)
{
    kiln_lane_cancel(job->lane);
    kiln_capture_job_interrupt(job);
}
