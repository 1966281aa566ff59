#include "gui/results/array_list.h"

#include "model/result.h"

static void add_outputs(GArray *arrays, const kiln_result *result, bool fields)
{
    for (size_t i = 0; i < result->output_count; i++) {
        kiln_output output = result->outputs[i];
        if (kiln_result_has_fields(result, output.name))
            output.sample_count = output.mismatches = 0;
        if (fields == (strchr(output.name, '.') != NULL))
            g_array_append_val(arrays, output);
    }
}

GArray *kiln_array_list_of(const kiln_result *result)
{
    GArray *arrays = g_array_new(FALSE, FALSE, sizeof(kiln_output));
    add_outputs(arrays, result, false);
    add_outputs(arrays, result, true);
    for (size_t i = 0; i < result->argument_count; i++) {
        const kiln_argument *argument = &result->arguments[i];
        const kiln_output input = {argument->name, argument->type, .count = argument->count};
        if (input.count > 0 && argument->value && !kiln_result_output(result, input.name))
            g_array_append_val(arrays, input);
    }
    return arrays;
}

guint kiln_array_list_choose(const GArray *arrays, const kiln_result *result, guint earlier)
{
    guint chosen = earlier < result->output_count ? earlier : 0;
    for (guint i = 0; i < result->output_count; i++)
        if (g_array_index(arrays, kiln_output, i).mismatches > 0 &&
            g_array_index(arrays, kiln_output, chosen).mismatches == 0)
            chosen = i;
    return chosen;
}
