#include "workbench/data/span.h"

#include <glib.h>

size_t kiln_span_prefix(kiln_span span, const char *prefix)
{
    const size_t length = strlen(prefix);
    return length <= kiln_span_length(span) && memcmp(span.start, prefix, length) == 0 ? length : 0;
}

size_t kiln_span_count(kiln_span span, const char *set)
{
    size_t count = 0;
    for (const char *at = span.start; at < span.end; at++)
        for (const char *member = set; *member; member++)
            count += *at == *member;
    return count;
}

bool kiln_span_is_made_of(kiln_span span, const char *set)
{
    return span.start < span.end && kiln_span_count(span, set) == kiln_span_length(span);
}

bool kiln_span_is_among(kiln_span span, const char *const *words)
{
    for (; *words; words++)
        if (kiln_span_length(span) == strlen(*words) &&
            g_ascii_strncasecmp(span.start, *words, strlen(*words)) == 0)
            return true;
    return false;
}
