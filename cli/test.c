#include "base/error.h"
#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/job.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "cli/test_log.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/check/looking.h"
#include "workbench/file.h"
#include "workbench/job/map.h"
#include "workbench/lesson/lesson.h"
#include "workbench/mark/saved.h"
#include "workbench/result/runs.h"
#include "workbench/stress/stress.h"

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool add_lesson(const char *name, GPtrArray *files, kiln_error *error)
{
    g_autoptr(kiln_lesson) lesson = kiln_lesson_load(name, error);
    for (guint i = 0; lesson && i < lesson->text->links->len; i++)
        g_ptr_array_add(files, g_build_filename(name, lesson->text->links->pdata[i], NULL));
    return lesson != NULL;
}

static bool find_files(const char *path, GPtrArray *files, kiln_error *error)
{
    if (kiln_lesson_is_built_in(path))
        return add_lesson(path, files, error);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *parent = g_path_get_dirname(path);
        g_ptr_array_add(files, g_strdup(path));
        return (g_file_test(path, G_FILE_TEST_EXISTS) && kiln_file_has_extension(path, ".kiln")) ||
               kiln_lesson_is_built_in(parent) ||
               kiln_refuse(error, "%s is neither a .kiln file nor a folder.", path);
    }
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &failure);
    if (!folder)
        return kiln_refuse(error, "%s.", failure->message);
    g_autoptr(GPtrArray) children = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(children, g_build_filename(path, name, NULL));
    g_ptr_array_sort(children, compare_paths);
    for (guint i = 0; i < children->len; i++) {
        const char *child = children->pdata[i];
        /* A link to a folder could lead in a circle. */
        const bool descends =
            g_file_test(child, G_FILE_TEST_IS_DIR) && !g_file_test(child, G_FILE_TEST_IS_SYMLINK);
        if (descends && !find_files(child, files, error))
            return false;
        if (!descends && kiln_file_has_extension(child, ".kiln"))
            g_ptr_array_add(files, g_strdup(child));
    }
    return true;
}

/* Without a "status", any success will do. */
static bool ends_as_expected(const kiln_experiment *experiment, const kiln_result *result)
{
    if (!kiln_experiment_text(experiment, KILN_KEY_STATUS, NULL))
        return kiln_status_is_success(result->status);
    const kiln_status expected = (kiln_status)kiln_experiment_size(experiment, KILN_KEY_STATUS, 0);
    const bool expects_fault =
        expected == KILN_WRONG || expected == KILN_OVERRUN || expected == KILN_UNSAFE;
    return result->status == expected || (expects_fault && result->status == KILN_INCONCLUSIVE) ||
           (expected == KILN_RAN && result->status == KILN_VERIFIED);
}

/* A kernel that turns out to need what its file does not require is no skip: that would hide it. */
static test_outcome outcome_of(kiln_machine *machine, const kiln_experiment *experiment,
                               const kiln_result *result)
{
    if (kiln_result_extras(result)->cause == KILN_CAUSE_MACHINE)
        return TEST_FAILED;
    if (kiln_status_is_success(result->status) && kiln_limits_are_waived(machine, experiment))
        return TEST_SKIPPED;
    if (ends_as_expected(experiment, result))
        return TEST_PASSED;
    return kiln_result_extras(result)->cause == KILN_CAUSE_UNMET_REQUIREMENT ? TEST_SKIPPED
                                                                             : TEST_FAILED;
}

/* One experiment of a file's; or, without one, a file that could not be read. */
typedef struct {
    const char *path;
    kiln_experiment *experiment;
    bool is_one_of_several;
    kiln_result *result;
    double seconds;
} test_unit;

typedef struct {
    kiln_job *job;
    test_log *log;
    GArray *units;
    guint started;
} test_run;

static void clear_unit(void *data)
{
    test_unit *unit = data;
    kiln_experiment_free(unit->experiment);
    kiln_result_free(unit->result);
}

static void add_units(const test_run *run, const options *parsed, const char *path)
{
    kiln_error error;
    g_autoptr(kiln_experiment) experiment = options_experiment(parsed, path, &error);
    if (!experiment) {
        g_array_append_vals(run->units, &(test_unit){path, .result = kiln_result_for_error(&error)},
                            1);
        return;
    }
    /* Marking a folder of other people's files must not write where they say. */
    kiln_experiment_drop(experiment, KILN_KEY_SAVE);
    g_autoptr(GPtrArray) batch = kiln_job_expand(run->job, experiment);
    for (guint i = 0; i < batch->len; i++) {
        const test_unit unit = {path, g_steal_pointer(&batch->pdata[i]),
                                .is_one_of_several = batch->len > 1};
        g_array_append_val(run->units, unit);
    }
}

static bool next_unit(void *state, void *unit)
{
    test_run *run = state;
    const guint total = run->units->len;
    if (run->started == total || terminal_interrupted())
        return false;
    test_unit *waiting = &g_array_index(run->units, test_unit, run->started++);
    *(test_unit *)unit = *waiting;
    *waiting = (test_unit){0};
    return true;
}

static kiln_result *stress(kiln_job *outer, const kiln_experiment *experiment)
{
    g_autoptr(kiln_job) job = kiln_job_new_part(outer, experiment, kiln_stress_client_new);
    g_autoptr(kiln_stress) outcome = kiln_stress_run(job);
    kiln_hold_to_limits(kiln_job_machine(job), experiment, outcome->result,
                        &(kiln_watch){.cancellable = kiln_job_cancellable(job)});
    return g_steal_pointer(&outcome->result);
}

static kiln_result *judge(kiln_job *job, const kiln_experiment *experiment)
{
    kiln_error error;
    g_autoptr(kiln_mark) mark = kiln_judge_saved(job, experiment, &error);
    return mark ? kiln_mark_dup_result(mark) : kiln_result_for_error(&error);
}

static kiln_result *run_once(kiln_job *job, const kiln_experiment *experiment)
{
    g_auto(kiln_task)
        task = {KILN_JOB_TEST, .experiment = kiln_must(kiln_experiment_copy(experiment))};
    kiln_job_run(job, &task);
    return g_steal_pointer(&task.result);
}

static void test_unit_on(kiln_job *job, void *data)
{
    test_unit *unit = data;
    if (!unit->experiment)
        return;
    const kiln_effort before = kiln_job_effort(job);
    const bool stresses = kiln_experiment_size(unit->experiment, KILN_KEY_STRESS, 0);
    const bool is_answer = kiln_experiment_text(unit->experiment, KILN_KEY_ASSIGNMENT, NULL);
    unit->result = (stresses ? stress : is_answer ? judge : run_once)(job, unit->experiment);
    const kiln_effort after = kiln_job_effort(job);
    unit->seconds = after.seconds - before.seconds;
    if (after.shared_tasks > before.shared_tasks && kiln_result_is_timed(unit->result))
        kiln_result_add_note(unit->result, "Other tests ran on the same machine meanwhile, so its "
                                           "times are not for comparing.");
}

static test_case case_of(const test_run *run, const test_unit *unit, const char *which)
{
    if (!unit->experiment)
        return (test_case){unit->path, "", .is_unread = true, .result = unit->result,
                           .outcome = TEST_FAILED};
    return (test_case){unit->path,
                       which,
                       kiln_experiment_text(unit->experiment, KILN_KEY_STATUS, NULL),
                       .result = unit->result,
                       .outcome =
                           outcome_of(kiln_job_machine(run->job), unit->experiment, unit->result),
                       .seconds = unit->seconds};
}

static void announce(const test_run *run)
{
    const size_t done = test_log_total(run->log), total = MAX(run->units->len, 1);
    kiln_job_announce(run->job, run->log, (double)done / (double)total, "Test %zu of %zu",
                      MIN(done + 1, total), total);
}

static bool log_unit(void *state, void *data)
{
    const test_run *run = state;
    const test_unit *unit = data;
    const kiln_result *result = unit->result;
    g_autofree char *which =
        unit->is_one_of_several && result->device.id
            ? g_strdup_printf(" (%s on %s)", result->variant ? result->variant : result->kernel,
                              result->device.id)
            : g_strdup("");
    const test_case test = case_of(run, unit, which);
    terminal_clear_progress();
    test_log_add(run->log, &test);
    terminal_clear_progress(); /* which sends the line on its way */
    announce(run);
    return !terminal_interrupted() && kiln_result_extras(result)->cause != KILN_CAUSE_MACHINE;
}

static void test_files(test_run *run, const options *parsed, const GPtrArray *files)
{
    static const kiln_work work = {sizeof(test_unit), next_unit, test_unit_on, log_unit,
                                   .clear = clear_unit};
    g_autoptr(GArray) units = run->units = g_array_new(FALSE, FALSE, sizeof(test_unit));
    g_array_set_clear_func(units, clear_unit);
    announce(run);
    for (guint i = 0; i < files->len && !terminal_interrupted(); i++)
        add_units(run, parsed, files->pdata[i]);
    announce(run);
    kiln_job_map(run->job, &work, run);
    terminal_clear_progress();
}

static int conclude(const test_run *run, const options *parsed)
{
    const kiln_error *failure = kiln_job_failure(run->job);
    test_log_finish(run->log, terminal_interrupted() ? "Stopped."
                              : failure              ? "There is no worker to go on with."
                                                     : NULL);
    kiln_error error;
    if (parsed->junit_path && !test_log_write_junit(run->log, parsed->junit_path, &error))
        return show_error(&error, OUTPUT_TEXT);
    if (terminal_interrupted())
        return exit_code_for(KILN_CANCELLED);
    return failure ? exit_code_for(failure->status) : run->log->counts[TEST_FAILED] > 0;
}

int command_test(const options *parsed)
{
    kiln_error error;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < parsed->operand_count; i++)
        if (!find_files(parsed->operands[i], files, &error))
            return show_error(&error, parsed->form);
    if (files->len == 0) {
        (void)kiln_refuse(&error, "There is no .kiln file in %s.", parsed->operands[0]);
        return show_error(&error, parsed->form);
    }

    /* Unless -d chooses for all, each file may name any device. */
    const char *device = kiln_experiment_text(parsed->flags, KILN_KEY_DEVICE, NULL);
    const kiln_job_options wishes = terminal_job_options(parsed);
    g_autoptr(kiln_client) client = kiln_client_new(parsed->machine);
    g_autoptr(kiln_job) job = kiln_job_new_batch(client, device ? device : "all", &wishes);
    g_auto(test_log) log = test_log_start(parsed->form);
    test_run run = {job, .log = &log};
    test_files(&run, parsed, files);
    const int code = conclude(&run, parsed);
    terminal_clear_progress(); /* after Ctrl+C, the program may end before its workers are freed */
    return code;
}
