#include "model/result.h"

#include "base/bounds.h"
#include "base/size.h"
#include "model/device.h"
#include "model/type.h"

#include <stdlib.h>
#include <string.h>

const char *kiln_bound_name(kiln_bound bound)
{
    static const char *const names[] = {NULL, "bandwidth", "arithmetic"};
    return names[bound];
}

static void forget_speeds(kiln_result *result)
{
    result->gb_per_s = result->gflop_per_s = result->speedup = NAN;
    kiln_result_edit_extras(result)->peak = KILN_NO_SHARE;
}

kiln_result *kiln_result_new(void)
{
    kiln_whole_result *whole = calloc(1, sizeof *whole);
    if (!whole)
        return NULL;
    kiln_result *result = &whole->result;
    result->message = result->kernel = result->build_log = whole->extras.printed = "";
    result->time_ns = (kiln_times){NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    forget_speeds(result);
    return result;
}

void kiln_result_free(kiln_result *result)
{
    kiln_whole_result *whole = (kiln_whole_result *)result;
    if (!whole)
        return;
    if (whole->arrays.object)
        whole->arrays.release(whole->arrays.object);
    if (whole->sources.object)
        whole->sources.release(whole->sources.object);
    kiln_pool_clear(&whole->pool);
    free(whole);
}

kiln_pool *kiln_result_pool(kiln_result *result)
{
    return &((kiln_whole_result *)result)->pool;
}

const kiln_extras *kiln_result_extras(const kiln_result *result)
{
    return &((const kiln_whole_result *)result)->extras;
}

kiln_extras *kiln_result_edit_extras(kiln_result *result)
{
    return &((kiln_whole_result *)result)->extras;
}

void kiln_result_fail(kiln_result *result, const kiln_error *error)
{
    kiln_pool *pool = kiln_result_pool(result);
    result->status = error->status;
    result->message = kiln_pool_string(pool, error->message);
    result->setting = error->setting[0] ? kiln_pool_string(pool, error->setting) : NULL;
    forget_speeds(result);
}

void kiln_result_set_device(kiln_result *result, const kiln_device *device)
{
    result->device = kiln_device_copy(device, kiln_result_pool(result));
}

void kiln_result_add_note(kiln_result *result, const char *format, ...)
{
    char text[1024];
    va_list args;
    va_start(args, format);
    kiln_vprint(text, sizeof text, format, args);
    va_end(args);
    const char *note = kiln_pool_string(kiln_result_pool(result), text);
    KILN_APPEND(kiln_result_pool(result), result->notes, result->note_count, note);
}

void kiln_result_add_diagnostic(kiln_result *result, kiln_diagnostic diagnostic)
{
    if (result->diagnostic_count < KILN_MAX_DIAGNOSTICS)
        KILN_APPEND(kiln_result_pool(result), result->diagnostics, result->diagnostic_count,
                    diagnostic);
}

void kiln_guesses_add(kiln_pool *pool, const kiln_guess **guesses, size_t *count, kiln_guess guess)
{
    const kiln_guess copy = {kiln_pool_string(pool, guess.setting),
                             kiln_pool_string(pool, guess.value),
                             kiln_pool_string(pool, guess.reason)};
    *guesses = kiln_pool_append(pool, *guesses, count, &copy, sizeof copy);
}

const kiln_guess *kiln_result_guess(const kiln_result *result, const char *setting)
{
    for (size_t i = 0; i < result->guess_count; i++)
        if (strcmp(result->guesses[i].setting, setting) == 0)
            return &result->guesses[i];
    return NULL;
}

const kiln_argument *kiln_result_argument(const kiln_result *result, const char *name)
{
    for (size_t i = 0; i < result->argument_count; i++)
        if (strcmp(result->arguments[i].name, name) == 0)
            return &result->arguments[i];
    return NULL;
}

const kiln_parameter_facts *kiln_result_parameter(const kiln_result *result, const char *argument)
{
    const kiln_extras *extras = kiln_result_extras(result);
    for (size_t i = 0; i < extras->parameter_count; i++)
        if (strcmp(extras->parameters[i].argument, argument) == 0)
            return &extras->parameters[i];
    return NULL;
}

const kiln_output *kiln_result_output(const kiln_result *result, const char *name)
{
    for (size_t i = 0; i < result->output_count; i++)
        if (strcmp(result->outputs[i].name, name) == 0)
            return &result->outputs[i];
    return NULL;
}

bool kiln_argument_is_field(const kiln_argument *argument)
{
    return strchr(argument->name, '.') != NULL;
}

size_t kiln_result_components(const kiln_result *result, const char *name)
{
    const kiln_argument *argument = kiln_result_argument(result, name);
    return argument && argument->components ? argument->components : 1;
}

bool kiln_result_has_fields(const kiln_result *result, const char *name)
{
    for (size_t i = 0; i < result->argument_count; i++)
        if (kiln_is_field_of(result->arguments[i].name, name))
            return true;
    return false;
}

size_t kiln_result_array_bytes(const kiln_result *result)
{
    size_t bytes = 0;
    for (size_t i = 0; i < result->argument_count; i++) {
        const kiln_argument *argument = &result->arguments[i];
        kiln_type type = {KILN_UCHAR, argument->components, .opaque = true}; /* unless it parses */
        kiln_type_parse(argument->type, &type);
        if (argument->kind != KILN_PARAMETER_LOCAL && !kiln_argument_is_field(argument))
            bytes = kiln_size_plus(bytes, kiln_size_times(argument->count, kiln_type_size(type)));
    }
    return bytes;
}
