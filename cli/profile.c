#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/grid.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "workbench/check/looking.h"
#include "workbench/inside/words.h"

static void print_table(const char *title, kiln_grid *table)
{
    g_autoptr(kiln_grid) owned = table;
    if (kiln_grid_rows(owned) < 2)
        return;
    terminal_print(stdout, STYLE_BOLD, "\n%s\n", title);
    grid_print(owned, "  ");
}

static void print_findings(const kiln_costs *costs)
{
    terminal_print(stdout, STYLE_BOLD, "\nFindings\n");
    for (size_t i = 0; i < costs->finding_count; i++) {
        terminal_print(stdout, STYLE_PLAIN, "  %s\n", costs->findings[i].text);
        terminal_print(stdout, STYLE_FAINT, "    %s\n", costs->findings[i].remedy);
    }
    if (costs->finding_count == 0)
        terminal_print(stdout, STYLE_PLAIN, "  %s\n", KILN_NO_FINDINGS);
}

static void print_profile(const kiln_result *result)
{
    const kiln_costs *costs = kiln_result_costs(result);
    show_heading(result);
    show_build_log(result);
    show_guesses(result);
    if (!costs) {
        show_verdict(result);
        return;
    }
    g_autofree char *model = kiln_costs_describe_model(costs);
    terminal_print(stdout, STYLE_BOLD, "\nModel");
    terminal_print(stdout, STYLE_PLAIN, ": %s\n", model);
    terminal_notes(stdout, result->notes, result->note_count);
    const bool holds = kiln_status_is_success(result->status);
    if (holds)
        terminal_print(stdout, STYLE_PLAIN, "%s\n", result->message);
    print_table("Memory", kiln_costs_access_grid(costs));
    print_table("Lines", kiln_costs_line_grid(costs));
    print_table("One launch", kiln_costs_total_grid(costs));
    print_findings(costs);
    if (!holds)
        terminal_print(stdout, STYLE_BAD, "\n✗ %s\n", result->message);
}

int command_profile(const options *parsed)
{
    kiln_error error;
    kiln_experiment_set(parsed->flags, "device", "simulator", NULL); /* so that "all" is one run */
    g_autoptr(kiln_client) client = kiln_client_new();
    g_autoptr(GPtrArray) batch = options_batch(parsed, client, &error);
    if (!batch)
        return show_error(&error, parsed->form);
    g_autoptr(kiln_client) recorder = kiln_recorder_client_new();
    g_autoptr(GPtrArray) results = kiln_results_new();
    for (guint i = 0; i < batch->len && !terminal_interrupted(); i++) {
        kiln_result *result = kiln_take_profile(recorder, batch->pdata[i], terminal_watch());
        terminal_clear_progress();
        g_ptr_array_add(results, result);
        if (parsed->form == OUTPUT_TEXT) {
            show_title(batch, i);
            print_profile(result);
        }
    }
    return parsed->form == OUTPUT_TEXT ? exit_code_for_results(results)
                                       : show_all(results, parsed->form);
}
