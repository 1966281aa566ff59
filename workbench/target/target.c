#include "workbench/target/target.h"

#include "base/error.h"
#include "model/experiment.h"
#include "samples/catalog.h"
#include "workbench/experiment/file.h"
#include "workbench/file.h"
#include "workbench/target/answer.h"

static void offer_experiments(const kiln_lesson *lesson, kiln_error *error)
{
    g_auto(GStrv) names = kiln_lesson_dup_names(lesson);
    g_autofree char *list = g_strjoinv(", ", names);
    kiln_error_append(error, " The lesson's experiments are: %s.", *list ? list : "none");
}

/* Whatever its file is called. */
static bool names_exercise(const char *target)
{
    return g_str_has_suffix(target, "/exercise") && !g_file_test(target, G_FILE_TEST_EXISTS);
}

static kiln_experiment *load_from_lesson(const char *target, const char *folder, kiln_error *error)
{
    g_autoptr(kiln_lesson) lesson = kiln_lesson_load(folder, error);
    if (!lesson)
        return NULL;
    g_auto(GStrv) names = kiln_lesson_dup_names(lesson);
    for (guint i = 0; names[i]; i++)
        if (strcmp(kiln_base_name(target), names[i]) == 0 ||
            strcmp(kiln_base_name(target), lesson->text->links->pdata[i]) == 0)
            return kiln_must(kiln_experiment_copy(lesson->experiments->pdata[i]));
    if (lesson->exercise && names_exercise(target))
        return kiln_must(kiln_experiment_copy(lesson->exercise));
    (void)kiln_refuse(error, "There is no %s.", kiln_format_excerpt(target).text);
    offer_experiments(lesson, error);
    return NULL;
}

static kiln_experiment *load_file(const char *path, kiln_error *error)
{
    kiln_experiment *experiment = kiln_experiment_load(path, error);
    if (experiment)
        kiln_experiment_adopt_old_answer(experiment);
    return experiment;
}

static kiln_experiment *load_plain(const char *target, kiln_error *error)
{
    g_autofree char *folder = g_path_get_dirname(target);
    if (kiln_lesson_is_built_in(folder) ||
        (names_exercise(target) && kiln_lesson_is_named_by(folder)))
        return load_from_lesson(target, folder, error);
    if (kiln_file_has_extension(target, ".kiln"))
        return load_file(target, error);
    const bool is_file = !kiln_sample_find(target) &&
                         (strpbrk(target, "./") || g_file_test(target, G_FILE_TEST_EXISTS));
    if (!is_file && !kiln_sample_choose(target, error)) {
        kiln_error_append(error, " “kiln list” shows the lessons too.");
        return NULL;
    }
    g_autofree char *value =
        is_file ? g_canonicalize_filename(target, NULL) : g_strdup(kiln_sample_find(target)->name);
    g_autoptr(kiln_experiment) experiment = kiln_must(kiln_experiment_new());
    return kiln_experiment_put(experiment, is_file ? KILN_KEY_SOURCE : KILN_KEY_SAMPLE, NULL, value,
                               error)
               ? g_steal_pointer(&experiment)
               : NULL;
}

kiln_experiment *kiln_target_load_one(const char *target, kiln_error *error)
{
    if (!kiln_lesson_is_named_by(target))
        return load_plain(target, error);
    g_autoptr(kiln_lesson) lesson = kiln_lesson_load(target, error);
    if (lesson) {
        (void)kiln_refuse(
            error, "%s is a whole lesson. Choose one experiment, as %s/NAME.kiln.", target,
            kiln_lesson_is_built_in(target) ? kiln_base_name(lesson->folder) : lesson->folder);
        offer_experiments(lesson, error);
    }
    return NULL;
}

GPtrArray *kiln_target_load(const char *target, kiln_error *error)
{
    g_autoptr(GPtrArray) all = kiln_experiments_new();
    g_autoptr(kiln_lesson) lesson =
        kiln_lesson_is_named_by(target) ? kiln_lesson_load(target, NULL) : NULL;
    for (guint i = 0; lesson && i < lesson->comparison->len; i++)
        g_ptr_array_add(all, kiln_must(kiln_experiment_copy(lesson->comparison->pdata[i])));
    if (all->len == 0)
        g_ptr_array_add(all, kiln_target_load_one(target, error));
    return all->pdata[0] ? g_steal_pointer(&all) : NULL;
}

bool kiln_target_put_flags(kiln_experiment *experiment, const kiln_experiment *flags,
                           kiln_error *error)
{
    if (kiln_experiment_text(flags, KILN_KEY_SOURCE, NULL))
        kiln_experiment_drop(experiment, KILN_KEY_CODE); /* or that would be built instead */
    return kiln_experiment_overlay(experiment, flags, error);
}
