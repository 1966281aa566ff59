#include "device/program.h"

#include "device/cl.h"
#include "device/compiler_input.h"
#include "device/context.h"
#include "model/build_options.h"
#include "source/build_log.h"
#include "source/widen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void kiln_program_free(kiln_program *program)
{
    if (!program || --program->references > 0)
        return;
    kiln_program_free(program->widened);
    for (size_t i = 0; i < program->kernel_count; i++) {
        kiln_program_free(program->kernels[i].shifted);
        clReleaseKernel(program->kernels[i].handle);
    }
    if (program->handle)
        clReleaseProgram(program->handle);
    kiln_context_unref(program->context);
    kiln_pool_clear(&program->pool);
    free(program);
}

static bool load(kiln_program *program, const kiln_origin *origin, kiln_error *error)
{
    kiln_pool *pool = &program->pool;
    const kiln_context *context = program->context;
    kiln_source *source = &program->source;
    if (!kiln_source_load(pool, origin, source, error))
        return false;
    source->predefined = kiln_abilities_macros(pool, context->abilities, context->device,
                                               kiln_build_options_language(source->options));
    return (program->outline = kiln_outline_new(pool, source)) || kiln_fail_memory(error);
}

static kiln_program *program_new(kiln_context *context, kiln_error *error)
{
    kiln_program *program = malloc(sizeof *program);
    if (program)
        *program = (kiln_program){.references = 1, .context = kiln_context_ref(context)};
    else
        (void)kiln_fail_memory(error);
    return program;
}

kiln_program *kiln_program_prepare(kiln_context *context, const kiln_origin *origin,
                                   kiln_error *error)
{
    kiln_program *program = program_new(context, error);
    if (program && load(program, origin, error))
        return program;
    kiln_program_free(program);
    return NULL;
}

static void keep_log(kiln_program *program, kiln_compiler_input *input)
{
    cl_device_id device = program->context->cl_device;
    size_t size = 0;
    clGetProgramBuildInfo(program->handle, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *raw = calloc(size + 1, 1);
    if (raw)
        clGetProgramBuildInfo(program->handle, device, CL_PROGRAM_BUILD_LOG, size, raw, NULL);
    char *tidy =
        raw ? kiln_build_log_tidy(kiln_compiler_input_relabel(input, raw), &program->source) : NULL;
    program->log = kiln_pool_string(&program->pool, tidy ? tidy : "");
    free(tidy);
    free(raw);
}

static cl_int build_with(kiln_program *program, kiln_compiler_input *input, const char *options)
{
    cl_int code = CL_SUCCESS;
    if (program->handle)
        clReleaseProgram(program->handle);
    program->handle =
        clCreateProgramWithSource(program->context->cl_context, 1, &input->text, NULL, &code);
    if (code != CL_SUCCESS)
        return code;
    code = clBuildProgram(program->handle, 1, &program->context->cl_device, options, NULL, NULL);
    keep_log(program, input);
    return code;
}

static bool run_compiler(kiln_program *program, kiln_compiler_input *input, kiln_error *error)
{
    kiln_pool *pool = &program->pool;
    const kiln_source *source = &program->source;
    /* The hash keeps drivers' caches from replaying an old log, or missing an edited header. */
    const char *options = kiln_pool_print(pool, "-D KILN_SOURCE_HASH=0x%" PRIx64 "%s", source->hash,
                                          program->source.options);
    cl_int code =
        build_with(program, input, kiln_pool_print(pool, "-cl-kernel-arg-info %s", options));
    /* NVIDIA's assembler rejects its own description of a kernel that has no arguments. */
    if (code == CL_BUILD_PROGRAM_FAILURE && strstr(program->log, "ptxas"))
        code = build_with(program, input, options);
    if (kiln_cl_ok(code, "build the source", error))
        return true;
    if (code == CL_INVALID_BUILD_OPTIONS) {
        kiln_error_append(error, " They were:%s", program->source.options);
        kiln_error_blame(error, "options", NULL);
    }
    return false;
}

static bool compile(kiln_program *program, const char *appendix, kiln_error *error)
{
    kiln_compiler_input input;
    const bool ok =
        kiln_compiler_input_open(&input, &program->source, appendix, program->in_double, error) &&
        run_compiler(program, &input, error);
    kiln_compiler_input_close(&input);
    return ok && kiln_program_describe_kernels(program, error);
}

kiln_program *kiln_program_extend(const kiln_program *program, const char *appendix,
                                  kiln_error *error)
{
    kiln_program *extended = program_new(program->context, error);
    if (!extended)
        return NULL;
    extended->source = program->source;
    extended->outline = program->outline;
    extended->in_double = program->in_double;
    if (compile(extended, appendix, error))
        return extended;
    kiln_program_free(extended);
    return NULL;
}

kiln_program *kiln_program_widened(kiln_program *program)
{
    if (!program->widened && (program->widened = program_new(program->context, NULL))) {
        kiln_program *wide = program->widened;
        wide->in_double = true;
        wide->source = program->source;
        wide->source.options = kiln_widen_text(&wide->pool, program->source.options);
        wide->outline = program->outline;
        if (!strstr(wide->source.options, "-cl-single-precision-constant"))
            compile(wide, "", &(kiln_error){0});
    }
    return program->widened && program->widened->kernel_count > 0 ? program->widened : NULL;
}

static bool is_identical(const kiln_program *a, const kiln_program *b)
{
    if (!b || a->source.hash != b->source.hash || a->source.file_count != b->source.file_count ||
        strcmp(a->source.options, b->source.options) != 0)
        return false;
    for (size_t i = 0; i < a->source.file_count; i++)
        if (strcmp(a->source.files[i].path, b->source.files[i].path) != 0 ||
            strcmp(a->source.files[i].text, b->source.files[i].text) != 0)
            return false;
    return true;
}

bool kiln_program_compile_cached(kiln_program **program, kiln_error *error)
{
    kiln_program **cache = (*program)->context->programs;
    size_t slot = 0;
    while (slot + 1 < KILN_CACHED_PROGRAMS && !is_identical(*program, cache[slot]))
        slot++;
    if (is_identical(*program, cache[slot])) {
        kiln_program_free(*program);
        *program = cache[slot];
    } else if (compile(*program, "", error)) {
        kiln_program_free(cache[slot]);
    } else {
        return false;
    }
    memmove(cache + 1, cache, slot * sizeof(kiln_program *));
    cache[0] = *program;
    cache[0]->references++;
    return true;
}

kiln_program *kiln_program_build(kiln_context *context, const char *source,
                                 const kiln_build_options *options, char **log, kiln_error *error)
{
    const kiln_origin origin = {source, "source.cl", options ? *options : (kiln_build_options){0},
                                .files = &kiln_disk_files};
    kiln_program *program = kiln_program_prepare(context, &origin, error);
    const bool built = program && compile(program, "", error);
    if (log)
        *log = program && program->log ? strdup(program->log) : NULL;
    if (built)
        return program;
    if (program && program->log && *program->log)
        kiln_error_append(error, "\n%s", program->log);
    kiln_program_free(program);
    return NULL;
}

unsigned char *kiln_program_binary(const kiln_program *program, size_t *size, kiln_error *error)
{
    cl_int code =
        clGetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL);
    unsigned char *binary = code == CL_SUCCESS ? calloc(*size + 1, 1) : NULL;
    if (code == CL_SUCCESS)
        code = binary ? clGetProgramInfo(program->handle, CL_PROGRAM_BINARIES, sizeof binary,
                                         &binary, NULL)
                      : CL_OUT_OF_HOST_MEMORY;
    if (kiln_cl_ok(code, "fetch the program's binary", error))
        return binary;
    free(binary);
    return NULL;
}

cl_program kiln_program_cl_program(const kiln_program *program)
{
    return program->handle;
}
