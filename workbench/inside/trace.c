#include "workbench/inside/trace.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/size.h"

bool kiln_variable_is_news(const kiln_variable *change)
{
    return change->value && !change->is_recalled && !g_str_equal(change->name, change->value);
}

void kiln_trace_apply(const kiln_trace_step *step, GArray *variables)
{
    for (size_t i = 0; i < step->change_count; i++) {
        const kiln_variable *change = &step->changes[i];
        guint at = 0;
        while (at < variables->len &&
               !g_str_equal(g_array_index(variables, kiln_variable, at).name, change->name))
            at++;
        if (at == variables->len)
            g_array_set_size(variables, at + 1);
        g_array_index(variables, kiln_variable, at) = *change;
        if (!change->value)
            g_array_remove_index(variables, at);
    }
}

GArray *kiln_trace_variables(const kiln_trace *trace, size_t step)
{
    GArray *variables = g_array_new(FALSE, FALSE, sizeof(kiln_variable));
    for (size_t i = 0; i <= step && i < trace->step_count; i++)
        kiln_trace_apply(&trace->steps[i], variables);
    return variables;
}

bool kiln_trace_parse_element(const char *text, kiln_pool *pool, kiln_trace_request *request,
                              kiln_error *error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    const size_t length = kiln_path_length(trimmed);
    char *rest = g_strchug(trimmed + length);
    const bool is_bracketed = *rest == '[' && g_str_has_suffix(rest, "]");
    if (length == 0 || (*rest != '=' && !is_bracketed))
        return kiln_refuse(error, "An element is NAME=INDEX, such as out=5, not “%s”.",
                           kiln_format_excerpt(text).text);
    if (is_bracketed)
        rest[strlen(rest) - 1] = '\0';
    request->array = kiln_pool_text(pool, trimmed, length);
    return kiln_size_parse(g_strstrip(rest + 1), "The element's index", 0, KILN_MAX_SIZE,
                           &request->index, error);
}

bool kiln_trace_parse_item(const char *text, kiln_pool *pool, kiln_trace_request *request,
                           kiln_error *error)
{
    const char *colon = strchr(text, ':');
    if (colon)
        request->who.kernel = kiln_pool_text(pool, text, (size_t)(colon - text));
    g_auto(GStrv) ids = g_strsplit(colon ? colon + 1 : text, ",", -1);
    if (!ids[0] || g_strv_length(ids) > 3)
        return kiln_refuse(error, "A work-item is its global id, such as 5 or 3,1, not “%s”.",
                           kiln_format_excerpt(text).text);
    for (size_t d = 0; ids[d]; d++)
        if (!kiln_size_parse(g_strstrip(ids[d]), "A work-item's id", 0, KILN_MAX_SIZE,
                             &request->who.item[d], error))
            return false;
    return true;
}
