#include "workbench/capture/recording.h"

#include "base/error.h"
#include "workbench/capture/folder.h"
#include "workbench/capture/programs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* It travels inside the program, so there is no second file to install or to find. */
static const unsigned char layer[] = {
#include "layer.so.inc"
};

static const int64_t precaution_bytes = (int64_t)64 << 20;
static const gint64 grace_us = (gint64)2 * G_USEC_PER_SEC;

static bool make_files(kiln_recording *self, kiln_error *error)
{
    self->files[0] = memfd_create("kiln-ledger", MFD_CLOEXEC);
    self->files[1] = memfd_create("kiln-layer", MFD_CLOEXEC);
    void *shared = ftruncate(self->files[0], sizeof *self->ledger) == 0 &&
                           write(self->files[1], layer, sizeof layer) == sizeof layer
                       ? mmap(NULL, sizeof *self->ledger, PROT_READ | PROT_WRITE, MAP_SHARED,
                              self->files[0], 0)
                       : MAP_FAILED;
    self->ledger = shared == MAP_FAILED ? NULL : shared;
    return self->ledger ||
           kiln_refuse(error, "Could not share memory with the program: %s.", g_strerror(errno));
}

static bool open_ledger(kiln_ledger *ledger, const kiln_capture_request *request, kiln_error *error)
{
    const size_t names = request->kernels ? g_strv_length((char **)request->kernels) : 0;
    if (names > KILN_LEDGER_CHOICES || request->launch_count > KILN_LEDGER_CHOICES)
        return kiln_refuse(error, "Choose at most %d kernels and as many launches.",
                           KILN_LEDGER_CHOICES);
    for (size_t i = 0; i < names; i++)
        g_strlcpy(ledger->wanted_names[ledger->wanted_name_count++], request->kernels[i],
                  KILN_LEDGER_NAME);
    for (size_t i = 0; i < request->launch_count; i++)
        ledger->wanted_launches[ledger->wanted_launch_count++] = request->launches[i];
    ledger->disk_left = (int64_t)request->disk_limit;
    ledger->precautions_left = request->disk_limit ? precaution_bytes : 0;
    pthread_mutexattr_t shared;
    pthread_mutexattr_init(&shared);
    pthread_mutexattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&shared, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&ledger->lock, &shared);
    sem_init(&ledger->doorbell, 1, 0);
    return true;
}

static char **extend(char **environment, const char *name, const char *item)
{
    const char *earlier = g_environ_getenv(environment, name);
    g_autofree char *list =
        earlier && *earlier ? g_strjoin(":", earlier, item, NULL) : g_strdup(item);
    return g_environ_setenv(environment, name, list, TRUE);
}

static char **make_environment(const kiln_recording *self)
{
    g_autofree char *ledger = g_strdup_printf("/proc/%d/fd/%d", getpid(), self->files[0]);
    g_autofree char *library = g_strdup_printf("/proc/%d/fd/%d", getpid(), self->files[1]);
    char **environment = g_environ_setenv(g_get_environ(), KILN_LEDGER_VARIABLE, ledger, TRUE);
    environment = extend(extend(environment, "OPENCL_LAYERS", library), "LD_PRELOAD", library);
    /* AddressSanitizer would refuse to start after a preloaded library. */
    environment = extend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    /* A cached binary has no source. These neither read their caches nor write them. */
    environment = g_environ_setenv(environment, "OPENCV_OPENCL_CACHE_ENABLE", "0", TRUE);
    return g_environ_setenv(environment, "PYOPENCL_NO_CACHE", "1", TRUE);
}

static uint64_t now_ns(void)
{
    return (uint64_t)g_get_monotonic_time() * 1000;
}

static void leave_session(void *unused)
{
    (void)unused;
    setsid();
}

static bool spawn(kiln_recording *self, kiln_error *error)
{
    const kiln_capture_request *request = &self->request;
    g_auto(GStrv) environment = make_environment(self);
    g_autofree char *path =
        request->log ? g_build_filename(request->folder, request->log, NULL) : NULL;
    const int log = path ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666) : -1;
    g_autoptr(GError) failure = NULL;
    (void)signal(SIGCHLD, SIG_DFL);
    self->start_ns = now_ns();
    g_spawn_async_with_fds(
        request->working_folder, (char **)request->command, environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
            (path ? 0 : G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN),
        path ? leave_session : NULL, NULL, &self->process, -1, log, log, &failure);
    if (log >= 0)
        close(log);
    if (failure && path)
        (void)g_unlink(path);
    return !failure || kiln_refuse(error, "%s.", failure->message);
}

kiln_recording *kiln_recording_start(const kiln_capture_request *request, kiln_error *error)
{
    g_autoptr(kiln_recording) self = g_new(kiln_recording, 1);
    *self = (kiln_recording){*request, .programs = kiln_programs_new(), .files = {-1, -1}};
    if (g_getenv(KILN_LEDGER_VARIABLE)
            ? !kiln_refuse(error, "This is already inside a capture.")
            : !make_files(self, error) || !open_ledger(self->ledger, request, error) ||
                  !kiln_capture_folder_open(request->folder, self->ledger, &self->earlier, error))
        return NULL;
    self->shots = kiln_shots_new(self->ledger);
    if (spawn(self, error))
        return g_steal_pointer(&self);
    kiln_capture_folder_undo(request->folder, self->earlier);
    return NULL;
}

/* Each is there before its question, but a later one may be there sooner. */
static void read_recipes(kiln_recording *self)
{
    kiln_ledger *ledger = self->ledger;
    bool has_gap = false;
    for (size_t number = self->recipes_read + 1; number <= ledger->recipes; number++) {
        g_autofree char *path = g_strdup_printf(KILN_RECIPE_FILE, ledger->spool, number);
        g_autofree char *scratch = g_strconcat(path, ".headers", NULL);
        g_autofree char *recipe = NULL;
        gsize size = 0;
        has_gap |= !g_file_get_contents(path, &recipe, &size, NULL);
        if (size > 0) {
            ledger->answers[number % KILN_LEDGER_QUESTIONS] =
                kiln_programs_add(self->programs, recipe, size, scratch);
            g_file_set_contents_full(path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
        }
        self->recipes_read = has_gap ? self->recipes_read : number;
    }
}

static void serve(kiln_recording *self)
{
    const gint64 until = g_get_real_time() + 10000;
    sem_timedwait(&self->ledger->doorbell,
                  &(struct timespec){until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000});
    const size_t asked = self->ledger->asked;
    read_recipes(self);
    kiln_shots_tidy(self->shots);
    self->ledger->served = asked;
}

void kiln_recording_wait(kiln_recording *self, GCancellable *cancellable)
{
    const pid_t target = self->request.log ? -self->process : self->process;
    gint64 deadline = 0;
    for (; waitpid(self->process, &self->status, WNOHANG) == 0; serve(self)) {
        if (!deadline && g_cancellable_is_cancelled(cancellable) && kill(target, SIGINT) == 0)
            deadline = g_get_monotonic_time() + grace_us;
        if (deadline && g_get_monotonic_time() > deadline)
            kill(target, SIGKILL);
    }
    if (deadline && target < 0)
        kill(target, SIGKILL);
    self->end_ns = now_ns();
    self->process = 0;
    self->ledger->is_closed = true;
    kiln_shots_tidy(self->shots);
}

void kiln_recording_free(kiln_recording *self)
{
    if (self->shots) {
        kiln_shots_free(self->shots);
        kiln_folder_remove(self->ledger->spool);
    }
    if (self->ledger)
        munmap(self->ledger, sizeof *self->ledger);
    for (size_t i = 0; i < G_N_ELEMENTS(self->files); i++)
        if (self->files[i] >= 0)
            close(self->files[i]);
    g_ptr_array_unref(self->programs);
    g_free(self->earlier);
    g_free(self);
}
