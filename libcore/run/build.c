#include "run/build.h"

#include "base/error.h"
#include "base/host.h"
#include "device/context.h"
#include "model/experiment.h"
#include "model/result.h"
#include "plan/origin.h"
#include "run/failure.h"
#include "source/build_log.h"
#include "source/habits.h"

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

static void explain_failure(const kiln_program *program, const kiln_experiment *experiment,
                            kiln_result *result, kiln_error *error)
{
    const kiln_context *context = program->context;
    if (error->status == KILN_BUILD_FAILED && !context->device->has_images &&
        kiln_habits_of(program->outline, NULL).mentions_images)
        kiln_error_set(error, KILN_UNSUPPORTED,
                       "%s has no images. Use a buffer, or another device.", context->device->name);
    else if (error->status == KILN_BUILD_FAILED || error->cl_code != 0)
        kiln_failure_explain(&program->source, context->device, context->abilities,
                             kiln_experiment_text(experiment, KILN_KEY_KERNEL, NULL), result,
                             error);
}

static bool meets_requirements(const kiln_context *context, const kiln_experiment *experiment,
                               kiln_result *result, kiln_error *error)
{
    const bool ok =
        kiln_abilities_require(context->abilities, context->device->name,
                               kiln_experiment_text(experiment, KILN_KEY_REQUIRES, NULL), error);
    if (!ok && error->status == KILN_UNSUPPORTED)
        kiln_result_edit_extras(result)->cause = KILN_CAUSE_UNMET_REQUIREMENT;
    return ok;
}

kiln_program *kiln_build(kiln_context *context, const kiln_experiment *experiment,
                         const kiln_files *files, kiln_result *result, kiln_error *error)
{
    if (!meets_requirements(context, experiment, result, error))
        return NULL;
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
    explain_failure(program, experiment, result, error);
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
