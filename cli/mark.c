#include "base/error.h"
#include "cli/answer.h"
#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/job.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "model/experiment.h"
#include "workbench/lesson/lesson.h"
#include "workbench/mark/sheet.h"
#include "workbench/mark/words.h"
#include "workbench/report/feedback.h"

static const char *const usual_folder = "marks";

static void show_rows(const kiln_class *class)
{
    for (guint i = 0; i < class->marked; i++) {
        const kiln_answer *answer = class->answers->pdata[i];
        const kiln_mark *mark = answer->mark;
        g_autofree char *name = g_strdelimit(kiln_answer_dup_name(answer), "\n", '?');
        terminal_print(stdout, STYLE_BOLD, "%5s  ", kiln_format_number(mark->score).text);
        terminal_print(stdout, mark->status == KILN_VERIFIED ? STYLE_GOOD : STYLE_BAD, "%-16s",
                       kiln_mark_title(mark));
        terminal_print(stdout, STYLE_PLAIN, " %s\n", name);
    }
    g_autofree char *summary = kiln_class_summary(class);
    terminal_print(stdout, STYLE_BOLD, "\n%s\n", summary);
}

static void show_class(const kiln_class *class, output_form form, bool is_one, const char *folder)
{
    g_autofree char *document = form == OUTPUT_JSON  ? kiln_class_to_json(class)
                                : form == OUTPUT_CSV ? kiln_class_to_csv(class, ',')
                                                     : NULL;
    if (document)
        terminal_write(document);
    else if (is_one)
        show_mark(((const kiln_answer *)class->answers->pdata[0])->mark);
    else
        show_rows(class);
    terminal_notes(document ? stderr : stdout, (const char *const *)class->notes->pdata,
                   class->notes->len);
    if (folder && !document)
        terminal_print(stdout, STYLE_PLAIN,
                       "%s holds " KILN_SHEET_FILE ", and a page of feedback for each answer.\n",
                       folder);
}

static bool mark_class(const options *parsed, kiln_class *class, kiln_error *error)
{
    const kiln_job_options wishes = terminal_job_options(parsed);
    g_autoptr(kiln_client) client = kiln_client_new(parsed->machine);
    g_autoptr(kiln_job) job = kiln_job_new_batch(
        client, kiln_experiment_text(class->assignment->settings, KILN_KEY_DEVICE, NULL), &wishes);
    const bool ok = kiln_class_mark(class, job, error);
    terminal_carry_on();
    terminal_clear_progress();
    return ok;
}

static kiln_class *open_class(const options *parsed, const char *folder, kiln_error *error)
{
    const char *named = parsed->operands[0];
    g_autofree char *target =
        kiln_lesson_is_named_by(named) && !g_file_test(named, G_FILE_TEST_IS_REGULAR)
            ? g_build_filename(named, "exercise", NULL)
            : g_strdup(named);
    g_autoptr(kiln_experiment) assignment = options_experiment(parsed, target, error);
    const char *const own_paths[] = {named, folder, NULL};
    g_autoptr(kiln_class) class =
        assignment ? kiln_class_new(assignment, parsed->operands[1], own_paths, error) : NULL;
    return class && (!folder || kiln_class_check_folder(folder, error)) ? g_steal_pointer(&class)
                                                                        : NULL;
}

/* A part of a class must not replace the whole one's sheet. */
int command_mark(const options *parsed)
{
    kiln_error error;
    const bool is_one = !g_file_test(parsed->operands[1], G_FILE_TEST_IS_DIR);
    const char *folder = parsed->folder || is_one ? parsed->folder : usual_folder;
    g_autoptr(kiln_class) class = open_class(parsed, folder, &error);
    if (class && !is_one)
        terminal_complain(KILN_NO_SANDBOX " “Marking answers” in the manual says how to use one.");
    const bool ok = class && mark_class(parsed, class, &error) &&
                    (!folder || kiln_class_save(class, folder, &error));
    if (!class || class->marked == 0)
        return show_error(&error, parsed->form);
    show_class(class, parsed->form, is_one, ok ? folder : NULL);
    if (!ok)
        return show_error(&error, OUTPUT_TEXT);
    return is_one ? exit_code_for(((const kiln_answer *)class->answers->pdata[0])->mark->status)
                  : 0;
}
