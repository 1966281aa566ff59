#include "workbench/experiment/source_file.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "workbench/file.h"

#include <glib.h>

/* g_string_replace() moves the whole tail for each match, which takes minutes on a large file. */
static char *replace_all(const char *text, const char *from, const char *to)
{
    g_auto(GStrv) pieces = g_strsplit(text, from, -1);
    return g_strjoinv(to, pieces);
}

char *kiln_source_file_decode(const char *bytes, kiln_text_habits *habits)
{
    habits->byte_order_mark = g_str_has_prefix(bytes, KILN_BYTE_ORDER_MARK);
    habits->carriage_returns = strstr(bytes, "\r\n") != NULL;
    bytes += habits->byte_order_mark ? strlen(KILN_BYTE_ORDER_MARK) : 0;
    g_autofree char *converted =
        g_utf8_validate(bytes, -1, NULL)
            ? NULL
            : g_convert(bytes, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    return replace_all(converted ? converted : bytes, "\r\n", "\n");
}

char *kiln_source_file_read(const char *path, kiln_text_habits *habits, kiln_error *error)
{
    size_t size = 0;
    char *bytes = kiln_file_read(path, KILN_MAX_SOURCE_BYTES, &size, error);
    char *text = bytes && strlen(bytes) == size ? kiln_source_file_decode(bytes, habits) : NULL;
    if (bytes && !text)
        (void)kiln_refuse(error, "%s is not plain text. If it is UTF-16, save it as UTF-8.", path);
    kiln_pages_free(bytes);
    return text;
}

bool kiln_source_file_write(const char *path, const char *text, kiln_text_habits habits,
                            kiln_error *error)
{
    g_autofree char *lines = replace_all(text, "\n", habits.carriage_returns ? "\r\n" : "\n");
    g_autofree char *bytes =
        g_strconcat(habits.byte_order_mark ? KILN_BYTE_ORDER_MARK : "", lines, NULL);
    return kiln_file_replace(path, bytes, strlen(bytes), error);
}
