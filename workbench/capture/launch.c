#include "workbench/capture/launch.h"

#include "base/error.h"
#include "base/size.h"
#include "model/experiment.h"
#include "workbench/capture/folder.h"
#include "workbench/experiment/file.h"
#include "workbench/experiment/paths.h"
#include "workbench/policy/guesses.h"

static bool is_named(const char *known, const char *recorded)
{
    g_autofree char *trimmed = g_strndup(recorded, KILN_LEDGER_NAME);
    return g_str_equal(known, g_strstrip(trimmed));
}

static const char *find_device(const kiln_saved_launch *self)
{
    const kiln_device_list *list = kiln_client_devices(self->client, self->watch, NULL);
    for (size_t i = 0; list && i < list->device_count; i++)
        if (is_named(list->devices[i].name, self->shot->device) &&
            is_named(list->devices[i].platform, self->shot->platform))
            return list->devices[i].id;
    return NULL;
}

kiln_experiment *kiln_launch_locate(const kiln_saved_launch *self,
                                    const kiln_experiment *experiment)
{
    kiln_experiment *copy = kiln_must(kiln_experiment_copy(experiment));
    kiln_experiment_make_absolute(copy, self->folder);
    kiln_experiment_put(copy, KILN_KEY_DEVICE, NULL, self->device, NULL);
    kiln_experiment_put(copy, KILN_KEY_REPEAT, NULL, "1", NULL);
    return copy;
}

static void set_range(const kiln_saved_launch *self)
{
    const kiln_shot *shot = self->shot;
    kiln_experiment_put_shape(self->experiment, KILN_KEY_GLOBAL, NULL, shot->global);
    if (shot->local[0])
        kiln_experiment_put_shape(self->experiment, KILN_KEY_LOCAL, NULL, shot->local);
    g_autoptr(GString) offset = g_string_new(NULL);
    for (size_t d = 0; d < kiln_shape_rank(shot->global); d++)
        g_string_append_printf(offset, d ? ",%zu" : "%zu", shot->offset[d]);
    if (shot->offset[0] || shot->offset[1] || shot->offset[2])
        kiln_experiment_put(self->experiment, KILN_KEY_OFFSET, NULL, offset->str, NULL);
}

/* The driver knows parameters' names only under an option that the program may not have used. */
static bool inspect(kiln_saved_launch *self, kiln_error *error)
{
    g_autoptr(kiln_experiment) bare = kiln_launch_locate(self, self->experiment);
    const kiln_result *found = self->inspection =
        kiln_client_inspect(self->client, bare, false, self->watch);
    const size_t count = self->shot->argument_count;
    if ((found->status == KILN_BUILT || found->argument_count > 0) &&
        !kiln_launch_parameter(self, count) &&
        (count == 0 || kiln_launch_parameter(self, count - 1)))
        return true;
    return found->status == KILN_BUILT
               ? kiln_refuse(error, "Built by Kiln, it has other parameters.")
               : kiln_fail(error, found->status, "Kiln cannot prepare it. %s", found->message);
}

static void add_comment(GString *text, const char *comment)
{
    g_autofree char *line = g_utf8_make_valid(comment, -1);
    g_string_append_printf(text, "# %s\n", g_strdelimit(line, "\r\n", ' '));
}

static bool write_experiment(const kiln_saved_launch *self, const char *kernel, kiln_error *error)
{
    g_autofree char *program = g_filename_display_basename(self->recording->request.command[0]);
    g_autofree char *title = g_strdup_printf("%s, launch %zu in %s%s", kernel, self->shot->number,
                                             program, self->varies ? " (its output varies)" : "");
    g_autofree char *origin =
        g_strdup_printf("Captured on %.*s.", KILN_LEDGER_NAME, self->shot->device);
    kiln_experiment_put(self->experiment, KILN_KEY_TITLE, NULL, title, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    add_comment(text, origin);
    for (guint i = 0; i < self->notes->len; i++)
        add_comment(text, self->notes->pdata[i]);
    g_autofree char *settings = kiln_experiment_to_text(self->experiment);
    g_autofree char *path = g_build_filename(self->folder, KILN_LAUNCH_FILE, NULL);
    g_string_append(text, settings);
    return kiln_file_replace(path, text->str, text->len, error);
}

bool kiln_launch_save(kiln_saved_launch *self, kiln_error *error)
{
    const kiln_ledger_kernel *kernel = &self->recording->ledger->kernels[self->shot->kernel];
    const kiln_captured_program *program = self->recording->programs->pdata[kernel->program - 1];
    self->device = find_device(self);
    self->experiment = kiln_program_write(program, kernel->name, self->folder, error);
    if (self->experiment)
        set_range(self);
    if (program->left_out->len)
        g_ptr_array_add(self->notes,
                        g_strdup_printf("Options that other drivers would refuse are left out:%s.",
                                        program->left_out->str));
    const bool ok = self->experiment && inspect(self, error) &&
                    kiln_launch_set_arguments(self, error) && kiln_launch_replay(self, error) &&
                    write_experiment(self, kernel->name, error);
    if (!ok)
        kiln_folder_remove(self->folder);
    g_clear_pointer(&self->experiment, kiln_experiment_free);
    g_clear_pointer(&self->inspection, kiln_result_free);
    return ok;
}
