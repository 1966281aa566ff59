/* A stretch of text that has no terminator. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start, *end;
} kiln_span;

static inline size_t kiln_span_length(kiln_span span)
{
    return (size_t)(span.end - span.start);
}

/* The length of `prefix` when `span` starts with it, else 0. */
size_t kiln_span_prefix(kiln_span span, const char *prefix);
/* How many of the span's bytes are among `set`. */
size_t kiln_span_count(kiln_span span, const char *set);
/* Whether it has bytes, and all of them are among `set`. */
bool kiln_span_is_made_of(kiln_span span, const char *set);
/* Whether it is one of the words, in either case. They end with NULL. */
bool kiln_span_is_among(kiln_span span, const char *const *words);
