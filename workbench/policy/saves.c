#include "workbench/policy/saves.h"

#include "base/error.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/data/file.h"
#include "workbench/file.h"
#include "workbench/policy/retries.h"

typedef struct {
    const kiln_setting *setting;
    char *target;      /* without links */
    const char *inner; /* its part after the folder of the experiment's file; NULL outside it */
    bool is_asked;
    kiln_new_file *file;
} save;

static void clear_save(void *data)
{
    g_free(((save *)data)->target);
    kiln_new_file_free(((save *)data)->file);
}

static GArray *list_saves(const kiln_experiment *experiment, const kiln_experiment *asked)
{
    GArray *saves = g_array_new(FALSE, FALSE, sizeof(save));
    g_array_set_clear_func(saves, clear_save);
    for (size_t i = 0; i < experiment->setting_count; i++) {
        const kiln_setting *setting = &experiment->settings[i];
        if (setting->key != KILN_KEY_SAVE)
            continue;
        save one = {setting, .target = kiln_file_resolve(setting->value)};
        one.inner = experiment->folder ? kiln_file_within(one.target, experiment->folder) : NULL;
        one.is_asked = asked && g_strcmp0(kiln_experiment_text(asked, KILN_KEY_SAVE, setting->name),
                                          setting->value) == 0;
        g_array_append_val(saves, one);
    }
    return saves;
}

static bool check_target(const GArray *saves, guint index, kiln_error *error)
{
    const save *one = &g_array_index(saves, save, index);
    for (guint i = 0; i < index; i++)
        if (g_str_equal(g_array_index(saves, save, i).target, one->target))
            return kiln_refuse(error, "%s and %s cannot both be saved in %s.",
                               g_array_index(saves, save, i).setting->name, one->setting->name,
                               one->target);
    return kiln_data_file_check_name(one->setting->value, error) &&
           kiln_file_check_writable(one->setting->value, error);
}

/* Hidden files are settings, which programs obey, and the folder may well be the user's home. */
static bool check_claim(const save *one, kiln_error *error)
{
    const char *path = one->inner ? one->inner : one->target;
    const bool is_hidden = *path == '.' || strstr(path, "/.");
    const bool exists = g_file_test(one->target, G_FILE_TEST_EXISTS);
    if (one->is_asked || (!is_hidden && (one->inner || !exists)) ||
        kiln_data_file_is_one(one->target))
        return true;
    return kiln_refuse(error, "The experiment would %s %s, which is %s and is no data file.",
                       exists ? "replace" : "write", one->target,
                       one->inner ? "hidden" : "outside its folder");
}

static kiln_result *refuse_saves(const GArray *saves)
{
    for (guint i = 0; i < saves->len; i++) {
        const save *one = &g_array_index(saves, save, i);
        kiln_error error;
        const bool is_possible = check_target(saves, i, &error);
        if (is_possible && check_claim(one, &error))
            continue;
        kiln_error_blame(&error, "save", one->setting->name);
        kiln_result *refusal = kiln_result_for_error(&error);
        if (is_possible)
            kiln_result_edit_extras(refusal)->cause = KILN_CAUSE_SAVE_NEEDS_CONSENT;
        return refusal;
    }
    return NULL;
}

/* A file that cannot be written fails a successful result. */
static void give_up(save *one, kiln_error *error, kiln_result *result)
{
    g_clear_pointer(&one->file, kiln_new_file_free);
    kiln_error_blame(error, "save", one->setting->name);
    if (!kiln_status_is_success(result->status)) {
        kiln_result_add_note(result, "%s", error->message);
        return;
    }
    kiln_result_add_note(result, "The run itself ended as “%s”.", kiln_status_name(result->status));
    kiln_result_fail(result, error);
}

static void commit(save *one, kiln_result *result)
{
    kiln_error error;
    const bool is_outside = !one->inner && !one->is_asked;
    if (kiln_new_file_commit(one->file, &error))
        result->message = kiln_pool_print(kiln_result_pool(result), "%s Saved %s in %s%s.",
                                          result->message, one->setting->name, one->target,
                                          is_outside ? ", outside the experiment's folder" : "");
    else
        give_up(one, &error, result);
}

static void write_saves(GArray *saves, kiln_client *client, kiln_ticket ticket,
                        const kiln_watch *watch, kiln_result *result)
{
    GCancellable *stop = watch ? watch->cancellable : NULL;
    for (guint i = 0; i < saves->len && !g_cancellable_is_cancelled(stop); i++) {
        save *one = &g_array_index(saves, save, i);
        kiln_error error;
        const kiln_array_file wanted = {one->setting->name, .path = one->setting->value};
        const bool ok = (one->file = kiln_new_file_open(wanted.path, &error)) &&
                        kiln_client_save(client, ticket, &wanted, one->file, NULL, watch, &error);
        if (!ok && error.status != KILN_CANCELLED)
            give_up(one, &error, result);
    }
    if (g_cancellable_is_cancelled(stop)) {
        kiln_result_fail(result,
                         &(kiln_error){KILN_CANCELLED,
                                       .message = "The run was stopped, and nothing was saved."});
        return;
    }
    for (guint i = 0; i < saves->len; i++)
        if (g_array_index(saves, save, i).file)
            commit(&g_array_index(saves, save, i), result);
}

kiln_result *kiln_run_and_save(kiln_client *client, const kiln_experiment *experiment,
                               const kiln_experiment *asked, const kiln_watch *watch,
                               kiln_ticket *ticket)
{
    g_autoptr(GArray) saves = list_saves(experiment, asked);
    kiln_result *result = refuse_saves(saves);
    if (result) {
        kiln_result_identify(result, experiment);
        return result;
    }
    result = kiln_run_forgivingly(client, experiment, watch, ticket);
    if (saves->len > 0 &&
        (kiln_status_is_success(result->status) || kiln_status_is_mismatch(result->status)))
        write_saves(saves, client, *ticket, watch, result);
    return result;
}
