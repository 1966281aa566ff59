#include "workbench/stress/documents.h"

#include "base/error.h"
#include "model/experiment.h"
#include "workbench/experiment/command_line.h"
#include "workbench/result/json.h"
#include "workbench/stress/trial.h"

char *kiln_stress_command(const kiln_stress *stress)
{
    g_autoptr(kiln_experiment) shown = kiln_must(kiln_experiment_copy(stress->experiment));
    kiln_experiment_drop(shown, KILN_KEY_STRESS);
    kiln_experiment_drop(shown, KILN_KEY_SAVE);
    for (kiln_key key = KILN_KEY_AGAINST; stress->needs_checker && key <= KILN_KEY_AGAINST_LOCAL;
         key++)
        kiln_experiment_drop(shown, key);
    g_autofree char *run =
        kiln_result_blames_kernel(stress->result) ? kiln_experiment_to_command(shown, NULL) : NULL;
    /* One run cannot show that two differ. */
    const bool needs_two =
        stress->result->status == KILN_WRONG && !kiln_experiment_has_reference(shown);
    return run ? g_strconcat("kiln ",
                             stress->needs_checker ? "check"
                             : needs_two           ? "stress"
                                                   : "run",
                             run + strlen("kiln run"), NULL)
               : NULL;
}

kiln_experiment *kiln_stress_test(const kiln_stress *stress)
{
    if (!kiln_status_is_success(stress->result->status) &&
        !kiln_result_blames_kernel(stress->result))
        return NULL;
    kiln_experiment *test = kiln_must(kiln_experiment_copy(stress->experiment));
    kiln_experiment_drop(test, KILN_KEY_STATUS);
    kiln_experiment_put(test, KILN_KEY_STRESS, NULL, "yes", NULL);
    return test;
}

char *kiln_stress_to_json(const kiln_stress *stress)
{
    g_autofree char *command = kiln_stress_command(stress);
    JsonArray *results = json_array_new();
    json_array_add_object_element(results, kiln_result_to_object(stress->result));
    JsonObject *content = json_object_new();
    json_object_set_array_member(content, "results", results);
    json_object_set_int_member(content, "cases", (gint64)stress->cases);
    json_object_set_int_member(content, "skipped", (gint64)stress->skipped);
    json_object_set_member(content, "command", kiln_json_text(command));
    return kiln_json_document(content);
}
