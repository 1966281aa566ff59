#include "workbench/capture/saving.h"

#include "workbench/capture/launch.h"

typedef struct {
    kiln_capture *capture;
    kiln_captured_kernel *kernel;
    const kiln_recording *recording;
    kiln_client *client;
    const kiln_watch *watch;
    const char *why_not; /* the last reason that was met */
    size_t typical_count;
} saver;

static const char *explain(const saver *self, kiln_obstacle obstacle)
{
    static const char *const reasons[] = {
        [KILN_OBSTACLE_BINARY] = ("The program loaded it as a binary, so there is no source. If "
                                  "that came from a cache, turn the cache off."),
        [KILN_OBSTACLE_INTERMEDIATE] = "The program loaded it as SPIR-V, so there is no source.",
        [KILN_OBSTACLE_BUILT_IN] = "It is built into the device, so there is no source.",
        [KILN_OBSTACLE_UNSEEN_PROGRAM] = "Kiln did not see its source being built.",
        [KILN_OBSTACLE_SVM] =
            "It uses shared virtual memory (SVM), whose pointers cannot be replayed.",
        [KILN_OBSTACLE_PIPE] = "It takes a pipe, whose contents cannot be read.",
        [KILN_OBSTACLE_ARGUMENTS] = "It has over 256 arguments, or over 32 KiB of them.",
        [KILN_OBSTACLE_DISK] = "Its arrays could not be written. The disk may be full.",
        [KILN_OBSTACLE_UNREADABLE] = "The driver would not let its arrays be read.",
    };
    return obstacle == KILN_OBSTACLE_LIMIT
               ? kiln_pool_print(&self->capture->pool,
                                 "Saving it would pass the limit of %s on disk use. Raise it "
                                 "(--disk-limit), or choose kernels (-k).",
                                 kiln_format_bytes(self->recording->request.disk_limit).text)
               : reasons[obstacle];
}

static void add_note(const saver *self, const char *subject, const char *text)
{
    kiln_pool *pool = &self->capture->pool;
    const char *note = kiln_pool_print(pool, "%s: %s", subject, text);
    KILN_APPEND(pool, self->kernel->notes, self->kernel->note_count, note);
}

/* A launch that was asked for, or never ended, goes by its number. Typical ones are counted. */
static const char *name_folder(saver *self, const kiln_shot *shot)
{
    g_autofree char *safe = g_strcanon(g_strndup(self->kernel->name, 200),
                                       G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '_');
    for (size_t number = shot->purpose == KILN_SHOT_CANDIDATE ? ++self->typical_count
                                                              : shot->number;
         ; number++) {
        const char *name = kiln_pool_print(&self->capture->pool, "%s-%zu", safe, number);
        g_autofree char *path = g_build_filename(self->recording->request.folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return name;
    }
}

static void save(saver *self, size_t number)
{
    kiln_pool *pool = &self->capture->pool;
    const kiln_shot *shot = kiln_shots_get(self->recording->shots, number);
    const char *name = name_folder(self, shot);
    g_autofree char *folder = g_build_filename(self->recording->request.folder, name, NULL);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    kiln_saved_launch launch = {self->recording, number,      shot,          folder,
                                self->client,    self->watch, .notes = notes};
    kiln_error error;
    if (!kiln_launch_save(&launch, &error)) {
        self->why_not = kiln_pool_string(pool, error.message);
        self->typical_count -= shot->purpose == KILN_SHOT_CANDIDATE;
        return;
    }
    const char *path = kiln_pool_print(pool, "%s/" KILN_LAUNCH_FILE, name);
    KILN_APPEND(pool, self->kernel->experiments, self->kernel->experiment_count, path);
    self->kernel->varies |= launch.varies;
    for (guint i = 0; i < notes->len; i++)
        add_note(self, name, notes->pdata[i]);
}

static const kiln_shot *shot_of(const saver *self, size_t number, size_t entry)
{
    const kiln_shot *shot = kiln_shots_get(self->recording->shots, number);
    return shot && shot->kernel == entry ? shot : NULL;
}

/* That of the typical range; else the last that ended, whose range had become typical. */
static size_t find_typical(const saver *self, size_t entry)
{
    const kiln_ledger_shape *typical =
        kiln_ledger_typical(&self->recording->ledger->kernels[entry]);
    size_t found = 0;
    for (size_t number = 1; number <= self->recording->ledger->shots; number++) {
        const kiln_shot *shot = shot_of(self, number, entry);
        if (!shot || shot->purpose != KILN_SHOT_CANDIDATE || !kiln_shot_has_outputs(shot))
            continue;
        if (memcmp(shot->global, typical->global, sizeof shot->global) == 0 &&
            memcmp(shot->local, typical->local, sizeof shot->local) == 0)
            return number;
        found = number;
    }
    return found;
}

/* One that had its inputs and did not end was running when the program ended. */
static bool is_kept(const saver *self, const kiln_shot *shot, bool has_typical)
{
    if (shot->purpose == KILN_SHOT_ASKED || shot->reached[KILN_AFTER_LAUNCH])
        return shot->purpose == KILN_SHOT_ASKED;
    return self->capture->exit_status != 0 ||
           (shot->purpose == KILN_SHOT_CANDIDATE && !has_typical);
}

static void save_entry(saver *self, size_t entry)
{
    const kiln_ledger *ledger = self->recording->ledger;
    const kiln_ledger_kernel *kernel = &ledger->kernels[entry];
    const size_t typical = find_typical(self, entry);
    bool has_unended = false;
    if (kernel->obstacle)
        self->why_not = explain(self, kernel->obstacle);
    if (typical)
        save(self, typical);
    for (size_t number = 1; number <= ledger->shots; number++) {
        const kiln_shot *shot = shot_of(self, number, entry);
        if (shot && is_kept(self, shot, typical))
            save(self, number);
        has_unended |= shot && !shot->reached[KILN_AFTER_LAUNCH];
    }
    if (self->capture->signal && kernel->ended < kernel->launches && !kernel->is_sampled &&
        !has_unended)
        add_note(self, self->kernel->name,
                 kiln_pool_print(&self->capture->pool,
                                 "Launch %zu may have been running at the end. “-k %s --launch "
                                 "%zu” saves its inputs.",
                                 kernel->ended + 1, self->kernel->name, kernel->ended + 1));
}

static const char *explain_absence(const saver *self)
{
    const kiln_capture_request *request = &self->recording->request;
    if (request->kernels && *request->kernels &&
        !g_strv_contains(request->kernels, self->kernel->name))
        return "It was not among those chosen.";
    if (request->launch_count > 0)
        return kiln_pool_print(
            &self->capture->pool,
            "It had %s launch%s, and none that was chosen got as far as running.",
            kiln_format_count(self->kernel->launches).text,
            self->kernel->launches == 1 ? "" : "es");
    return "No launch of it got as far as running, or each had an empty range.";
}

static void save_kernel(saver self)
{
    const kiln_ledger *ledger = self.recording->ledger;
    for (size_t entry = 0; entry < ledger->kernel_count; entry++)
        if (g_str_equal(ledger->kernels[entry].name, self.kernel->name))
            save_entry(&self, entry);
    if (self.kernel->experiment_count == 0)
        self.kernel->why_not = self.why_not ? self.why_not : explain_absence(&self);
    else if (self.why_not)
        add_note(
            &self, self.kernel->name,
            kiln_pool_print(&self.capture->pool, "Another launch was not saved. %s", self.why_not));
}

static void note_unmet_choices(kiln_capture *capture, const char *const *names)
{
    for (; names && *names; names++) {
        size_t i = 0;
        while (i < capture->kernel_count && !g_str_equal(capture->kernels[i].name, *names))
            i++;
        if (i == capture->kernel_count)
            kiln_capture_note(capture, "No kernel called “%s” was launched.",
                              kiln_format_excerpt(*names).text);
    }
}

void kiln_capture_save_launches(kiln_capture *capture, const kiln_recording *recording,
                                kiln_client *client, const kiln_watch *watch)
{
    GCancellable *cancellable = watch ? watch->cancellable : NULL;
    bool has_any = false;
    for (size_t i = 0; i < capture->kernel_count; i++) {
        if (watch && watch->progress)
            watch->progress(KILN_STAGE_SAVE, (double)i / (double)capture->kernel_count,
                            watch->user_data);
        if (g_cancellable_is_cancelled(cancellable))
            capture->kernels[i].why_not = "Saving was stopped.";
        else
            save_kernel((saver){capture, &capture->kernels[i], recording, client,
                                &(kiln_watch){.cancellable = cancellable}, .why_not = NULL});
        has_any |= capture->kernels[i].experiment_count > 0;
    }
    note_unmet_choices(capture, recording->request.kernels);
    if (has_any)
        kiln_capture_note(
            capture, "The capture holds the program's data and source. Look before you share it.");
}
