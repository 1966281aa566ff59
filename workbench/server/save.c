#include "workbench/server/save.h"

#include "base/error.h"
#include "base/host.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/data/file.h"
#include "workbench/export/export.h"

#include <kiln/run.h>

#include <glib.h>

static GMutex saving;

void kiln_saves_await(void)
{
    g_mutex_lock(&saving);
}

static bool save_array(const kiln_live_run *run, const char *name, const char *path,
                       kiln_error *error)
{
    kiln_array_info info;
    if (!kiln_live_describe(run, name, &info, error))
        return false;
    const size_t bytes = info.count * kiln_type_dense_size(info.type);
    void *values = kiln_pages_new(bytes, error);
    const kiln_data data = {values, info.count * info.type.components, info.columns,
                            .pages = values};
    g_mutex_lock(&saving);
    const bool ok = values && kiln_live_read(run, name, 0, bytes, values, error) &&
                    kiln_data_file_save(path, info.type, &data, error);
    g_mutex_unlock(&saving);
    kiln_pages_free(values);
    return ok;
}

void kiln_save_arrays(const kiln_live_run *run, kiln_result *result,
                      const kiln_experiment *experiment)
{
    const bool finished = kiln_status_is_success(result->status) || result->status == KILN_WRONG;
    for (size_t i = 0; finished && i < experiment->setting_count; i++) {
        const kiln_setting *setting = &experiment->settings[i];
        if (setting->key != KILN_KEY_SAVE)
            continue;
        kiln_error error;
        if (save_array(run, setting->name, setting->value, &error))
            continue;
        kiln_error_blame(&error, "save", setting->name);
        if (!kiln_status_is_success(result->status)) {
            kiln_result_add_note(result, "%s", error.message);
        } else {
            kiln_result_add_note(result, "The run itself ended as “%s”.",
                                 kiln_status_name(result->status));
            kiln_result_fail(result, &error);
        }
    }
}

void kiln_save_program(const kiln_plan *plan, kiln_result *result, const char *folder)
{
    g_mutex_lock(&saving);
    kiln_export(plan, result, folder);
    g_mutex_unlock(&saving);
}
