/* What a reader needs to repeat a run. */
#include "model/experiment.h"
#include "workbench/experiment/command_line.h"
#include "workbench/experiment/file.h"
#include "workbench/experiment/paths.h"
#include "workbench/report/parts.h"
#include "workbench/result/grids.h"

#define PIPELINE_FILE "experiment.kiln"

/* Text that is in no file is named as the listing names it, so that it is not shown twice. */
static kiln_experiment *portable_copy(const kiln_report_entry *entry)
{
    kiln_experiment *copy = kiln_must(kiln_experiment_copy(entry->experiment));
    g_autofree char *folder = kiln_entry_folder(entry);
    if (folder)
        kiln_experiment_make_relative(copy, folder);
    if (entry->listing && kiln_experiment_text(copy, KILN_KEY_CODE, NULL)) {
        kiln_experiment_drop(copy, KILN_KEY_CODE);
        kiln_experiment_put(copy, KILN_KEY_SOURCE, NULL,
                            kiln_base_name(entry->snapshot->source.files[0].path), NULL);
    }
    if (!kiln_entry_is_run(entry))
        kiln_experiment_drop(copy, KILN_KEY_DEVICE);
    return copy;
}

static void write_command(GString *html, const kiln_report_entry *entry)
{
    g_autoptr(kiln_experiment) experiment = portable_copy(entry);
    const char *source = kiln_experiment_text(experiment, KILN_KEY_SOURCE, NULL);
    g_autofree char *command = kiln_experiment_to_command(experiment, NULL);
    g_string_append(html, "<p>To repeat it");
    if (source && entry->listing)
        kiln_html_add(html, ", in a folder that holds <a href=\"#source-%s-0\">%s</a>",
                      kiln_format_number(entry->listing).text, source);
    if (!command) {
        g_autofree char *text = kiln_experiment_to_text(experiment);
        kiln_html_add(html, ", save this as " PIPELINE_FILE ":</p>\n<pre>%s</pre>\n<p>Then", text);
    }
    kiln_html_add(html, ":</p>\n<pre class=\"command\">kiln %s%s</pre>\n",
                  entry->is_check                ? "check"
                  : kiln_entry_is_profile(entry) ? "profile"
                                                 : "run",
                  command ? command + strlen("kiln run") : " " PIPELINE_FILE);
}

void kiln_write_recipe(GString *html, const kiln_report_entry *entry)
{
    write_command(html, entry);
    g_autofree char *folder = kiln_entry_folder(entry);
    g_autoptr(kiln_grid) arguments = kiln_arguments_grid(entry->result, folder);
    if (arguments)
        kiln_html_table(html, arguments, "arguments");
    g_autoptr(kiln_grid) guesses = kiln_guess_grid(entry->result);
    if (!guesses)
        return;
    g_string_append(html, "<p class=\"caption\">Kiln guessed what was left out.</p>\n");
    kiln_html_table(html, guesses, "guesses");
}
