#include "workbench/export/writer.h"

const char *kiln_c_keep(kiln_c_writer *writer, char *text)
{
    const char *kept = kiln_pool_string(&writer->pool, text);
    g_free(text);
    return kept;
}

const char *kiln_c_declare(kiln_c_writer *writer, const char *prefix, const char *name,
                           const char *suffix)
{
    g_autofree char *stem = kiln_c_identifier(name);
    char *variable = g_strconcat(prefix, stem, suffix, NULL);
    for (unsigned number = 2; g_hash_table_contains(writer->names, variable); number++) {
        g_free(variable);
        variable = g_strdup_printf("%s%s%u%s", prefix, stem, number, suffix);
    }
    g_hash_table_add(writer->names, variable);
    return variable;
}

void kiln_c_step(kiln_c_writer *writer, const char *text)
{
    g_string_append_c(writer->body, '\n');
    kiln_c_comment(writer->body, 1, "%u. %s", ++writer->step_number, text);
}

void kiln_c_release(kiln_c_writer *writer, const char *function, const char *variable)
{
    g_autoptr(GString) line = g_string_new(NULL);
    kiln_c_line(line, 1, "%s(%s);", function, variable);
    g_string_prepend(writer->releases, line->str);
}

const char *kiln_c_literals(kiln_c_writer *writer, kiln_scalar scalar, const void *values,
                            size_t count)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", kiln_c_literal(scalar, values, i).text);
    return kiln_c_keep(writer, g_string_free(list, FALSE));
}
