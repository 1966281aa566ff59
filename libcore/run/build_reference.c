#include "run/build_reference.h"

#include "base/error.h"
#include "model/callee.h"
#include "model/result.h"
#include "plan/plan.h"
#include "plan/reference_file.h"

#include <string.h>

typedef struct {
    kiln_program *program;
    kiln_result *result;
    kiln_error error;
} attempt;

static attempt try_build(kiln_context *context, const kiln_experiment *experiment,
                         const kiln_files *files, bool is_bare)
{
    attempt made = {NULL, kiln_result_new(), {0}};
    kiln_experiment *other = kiln_reference_file_experiment(experiment, is_bare);
    if ((other && made.result) || kiln_fail_memory(&made.error))
        made.program = kiln_build(context, other, files, made.result, &made.error);
    kiln_experiment_free(other);
    return made;
}

static void add_header(kiln_result *result, const char *path)
{
    for (size_t i = 0; i < result->header_count; i++)
        if (strcmp(result->headers[i], path) == 0)
            return;
    const char *kept = kiln_pool_string(kiln_result_pool(result), path);
    KILN_APPEND(kiln_result_pool(result), result->headers, result->header_count, kept);
}

static void take_failure(const kiln_result *failed, kiln_result *result)
{
    kiln_pool *pool = kiln_result_pool(result);
    result->build_log = kiln_pool_print(pool, "%s%s", result->build_log, failed->build_log);
    for (size_t i = 0; i < failed->diagnostic_count; i++) {
        kiln_diagnostic diagnostic = failed->diagnostics[i];
        diagnostic.file = kiln_pool_string(pool, diagnostic.file);
        diagnostic.text = kiln_pool_string(pool, diagnostic.text);
        kiln_result_add_diagnostic(result, diagnostic);
    }
}

static void publish(const attempt *made, const kiln_experiment *experiment, kiln_result *result)
{
    const char *against = kiln_experiment_text(experiment, KILN_KEY_AGAINST, NULL);
    add_header(result, kiln_pool_text(kiln_result_pool(result), against,
                                      kiln_callee_parse(against).path_length));
    for (size_t i = 0; i < made->result->header_count; i++)
        add_header(result, made->result->headers[i]);
    if (made->program)
        return;
    take_failure(made->result, result);
    kiln_result_edit_extras(result)->cause = KILN_CAUSE_REFERENCE;
}

/* An older version of the source needs its defines and headers. They may break a stranger. */
bool kiln_build_reference(kiln_context *context, const kiln_experiment *experiment,
                          const kiln_files *files, kiln_program **program, kiln_result *result,
                          kiln_error *error)
{
    if (!kiln_has_reference_file(experiment))
        return true;
    const attempt first = try_build(context, experiment, files, false);
    const attempt bare = !first.program && kiln_reference_file_inherits(experiment)
                             ? try_build(context, experiment, files, true)
                             : (attempt){0};
    const attempt *chosen = bare.program ? &bare : &first;
    if (chosen->result)
        publish(chosen, experiment, result);
    kiln_result_free(first.result);
    kiln_result_free(bare.result);
    if ((*program = chosen->program))
        return true;
    *error = first.error;
    error->setting[0] = '\0';
    kiln_blame(error, KILN_KEY_AGAINST, NULL);
    return false;
}
