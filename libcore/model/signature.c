#include "model/signature.h"

#include "base/error.h"

#include <string.h>

const kiln_signature *kiln_signature_find(const kiln_signature *signatures, size_t count,
                                          const char *name, const char *path, kiln_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (name ? strcmp(name, signatures[i].summary.name) == 0 : count == 1)
            return &signatures[i];

    const char *file = kiln_base_name(path);
    if (count == 0)
        kiln_error_set(error, KILN_REFUSED, "%s has no kernel. One starts with “kernel void”.",
                       file);
    else if (name)
        kiln_error_set(error, KILN_REFUSED, "%s has no kernel “%s”. It has", file,
                       kiln_format_excerpt(name).text);
    else
        kiln_error_set(error, KILN_REFUSED, "%s has %zu kernels. Choose one of", file, count);
    for (size_t i = 0; i < count; i++)
        kiln_error_append(error, " %s%s", signatures[i].summary.name, i + 1 < count ? "," : ".");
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
