#include "source/signature.h"

#include "base/error.h"
#include "source/hiding.h"

#include <string.h>

static bool explain_hidden(const kiln_source *source, const char *name, kiln_error *error)
{
    kiln_pool pool = {0};
    const kiln_survey survey = kiln_survey_take(&pool, source);
    const bool found = kiln_hidden_kernels_explain(&survey, name, true, error);
    kiln_pool_clear(&pool);
    return found;
}

static void refuse(const kiln_signature *signatures, size_t count, const char *name,
                   const kiln_source *source, kiln_error *error)
{
    const char *file = kiln_base_name(source->files[0].path);
    kiln_error_set(error, KILN_REFUSED, "%s has no %skernel as it is built.", file,
                   name ? "such " : "");
    if ((name || count == 0) && explain_hidden(source, name, error))
        return;
    if (count == 0) {
        kiln_error_set(error, KILN_REFUSED, "%s has no kernel.", file);
        if (!name || !explain_hidden(source, NULL, error))
            kiln_error_append(error, " One starts with “kernel void”.");
    } else if (name) {
        kiln_error_set(error, KILN_REFUSED, "%s has no kernel “%s”. It has", file,
                       kiln_format_excerpt(name).text);
    } else {
        kiln_error_set(error, KILN_REFUSED, "%s has %zu kernels. Choose one of", file, count);
    }
    for (size_t i = 0; i < count; i++)
        kiln_error_append(error, " %s%s", signatures[i].summary.name, i + 1 < count ? "," : ".");
}

bool kiln_signature_has(const kiln_signature *kernel, kiln_token parameter)
{
    for (size_t i = 0; i < kernel->parameter_count; i++)
        if (kiln_token_is(parameter, kernel->parameters[i].name))
            return true;
    return false;
}

const kiln_signature *kiln_signature_find(const kiln_signature *signatures, size_t count,
                                          const char *name, const kiln_source *source,
                                          kiln_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (name ? strcmp(name, signatures[i].summary.name) == 0 : count == 1)
            return &signatures[i];
    if (error)
        refuse(signatures, count, name, source, error);
    return NULL;
}

const char *kiln_parameter_declaration(kiln_pool *pool, const kiln_parameter *parameter)
{
    const char *qualifier = "";
    switch (parameter->kind) {
    case KILN_PARAMETER_GLOBAL:
        qualifier = parameter->read_only ? "global const " : "global ";
        break;
    case KILN_PARAMETER_CONSTANT: qualifier = "constant "; break;
    case KILN_PARAMETER_LOCAL: qualifier = "local "; break;
    case KILN_PARAMETER_IMAGE:
        qualifier = parameter->write_only  ? "write_only "
                    : parameter->read_only ? "read_only "
                                           : "read_write ";
        break;
    default: break;
    }
    const bool pointer = *qualifier && parameter->kind != KILN_PARAMETER_IMAGE;
    return kiln_pool_print(pool, "%s%s %s%s", qualifier, parameter->type_name, pointer ? "*" : "",
                           parameter->name);
}
