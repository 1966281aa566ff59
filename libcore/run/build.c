#include "run/build.h"

#include "base/error.h"
#include "base/host.h"
#include "model/build_log.h"
#include "model/habits.h"
#include "model/result.h"
#include "model/undefined.h"
#include "plan/origin.h"

#include <string.h>

static void publish_build(const kiln_program *program, kiln_result *result)
{
    kiln_pool *pool = kiln_result_pool(result);
    result->build_log = kiln_pool_string(pool, program->log ? program->log : "");
    kiln_build_log_diagnose(result);
    for (size_t i = 1; i < program->source.file_count; i++) {
        const char *header = kiln_pool_string(pool, program->source.files[i].path);
        KILN_APPEND(pool, result->headers, result->header_count, header);
    }
}

/* Only when the compiler complains of doubles: the word may stand in code that is switched off. */
static bool lacks_doubles(const kiln_program *program, const kiln_result *result)
{
    const char *log = result->build_log;
    return !kiln_context_device(program->context)->has_doubles &&
           kiln_habits_of(program->outline, NULL).mentions_doubles &&
           (strstr(log, "double") || strstr(log, "fp64"));
}

/* Text from slides and web pages brings spaces, dashes and quotes that only look like C's. */
static bool points_at_pasted_text(const kiln_source *source, const kiln_diagnostic *diagnostic)
{
    const char *at = "";
    for (size_t i = 0; i < source->file_count; i++)
        at = strcmp(source->files[i].path, diagnostic->file) == 0 ? source->files[i].text : at;
    for (size_t line = 1; line < diagnostic->line && *at; at++)
        line += *at == '\n';
    for (; *at && *at != '\n' && !(at[0] == '/' && (at[1] == '/' || at[1] == '*')); at++)
        if ((unsigned char)*at > 0x7F)
            return true;
    return false;
}

static void explain_failure(const kiln_program *program, const kiln_result *result,
                            kiln_error *error)
{
    const kiln_device *device = kiln_context_device(program->context);
    if (lacks_doubles(program, result)) {
        kiln_error_set(error, KILN_UNSUPPORTED, "%s has no doubles. Use float, or another device.",
                       device->name);
        return;
    }
    if (!device->has_images && kiln_habits_of(program->outline, NULL).mentions_images) {
        kiln_error_set(error, KILN_UNSUPPORTED,
                       "%s has no images. Use a buffer, or another device.", device->name);
        return;
    }
    const kiln_diagnostic *first = NULL;
    for (size_t i = result->diagnostic_count; i-- > 0;)
        first = result->diagnostics[i].severity == KILN_SEVERITY_ERROR ? &result->diagnostics[i]
                                                                       : first;
    if (first)
        kiln_error_set(error, KILN_BUILD_FAILED, "%s, line %zu, column %zu: %s.",
                       kiln_base_name(first->file), first->line, first->column,
                       *first->text ? first->text : "#error");
    if (first && points_at_pasted_text(&program->source, first))
        kiln_error_append(error, " That line has a character that is not ASCII, perhaps a space, "
                                 "dash or quote pasted from a document. Type it again.");
    const bool lacks_name =
        strstr(result->build_log, "undeclared") || strstr(result->build_log, "unknown type");
    const char *macros = kiln_outline_tested_macros(program->outline);
    if (*macros)
        kiln_error_append(
            error, " The source tests these macros: %s. It may need one defined (-D).", macros);
    else if (lacks_name && first && strstr(first->text, " '")) {
        const char *name = strstr(first->text, " '") + 2;
        const size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
        if (length > 0 && name[length] == '\'')
            kiln_error_append(error, " If that is a macro, define it: -D %.*s=….", (int)length,
                              name);
    }
}

/* For a source that compiled, but could not be linked. */
static bool explain_undefined(const kiln_program *program, kiln_result *result, kiln_error *error)
{
    for (size_t i = 0; i < result->diagnostic_count; i++)
        if (result->diagnostics[i].severity == KILN_SEVERITY_ERROR)
            return false;
    kiln_pool *pool = kiln_result_pool(result);
    kiln_diagnostic found;
    if (!kiln_find_undefined(pool, &program->source, result->build_log, &found))
        return false;
    found.text =
        kiln_pool_print(pool, "%s is declared and called, but has no definition", found.text);
    kiln_result_add_diagnostic(result, found);
    kiln_error_set(error, KILN_BUILD_FAILED,
                   "%s, line %zu: %s. Add its body, or #include the file that holds it.",
                   kiln_base_name(found.file), found.line, found.text);
    return true;
}

kiln_program *kiln_build(kiln_context *context, const kiln_experiment *experiment,
                         const kiln_files *files, kiln_result *result, kiln_error *error)
{
    kiln_pool pool = {0};
    kiln_origin origin;
    kiln_program *program = kiln_origin_find(&pool, experiment, files, &origin, error)
                                ? kiln_program_prepare(context, &origin, error)
                                : NULL;
    kiln_pool_clear(&pool);
    if (!program)
        return NULL;
    const uint64_t start = kiln_clock_ns();
    const bool built = kiln_program_compile_cached(&program, error);
    result->time_ns.build = (double)(kiln_clock_ns() - start);
    publish_build(program, result);
    if (built)
        return program;
    if (error->status == KILN_BUILD_FAILED && !explain_undefined(program, result, error))
        explain_failure(program, result, error);
    kiln_program_free(program);
    return NULL;
}

void kiln_build_list_kernels(const kiln_program *program, kiln_result *result)
{
    kiln_pool *pool = kiln_result_pool(result);
    for (size_t i = 0; i < program->kernel_count; i++) {
        kiln_kernel_summary summary = program->signatures[i].summary;
        summary.name = kiln_pool_string(pool, summary.name);
        summary.signature = kiln_pool_string(pool, summary.signature);
        KILN_APPEND(pool, result->kernels, result->kernel_count, summary);
    }
}
