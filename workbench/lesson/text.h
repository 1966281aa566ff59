/* A lesson's text: the small part of Markdown that docs/teaching.md describes. */
#pragma once

#include <glib.h>
#include <kiln/error.h>

#define KILN_MAX_LESSON_BYTES ((size_t)65536)

typedef enum {
    KILN_BLOCK_PARAGRAPH,
    KILN_BLOCK_HEADING,
    KILN_BLOCK_ITEM,
    KILN_BLOCK_CODE,
} kiln_block_kind;

typedef struct {
    kiln_block_kind kind;
    char *marker; /* an item's "•" or "2."; else NULL */
    /* Escaped text with <b>, <i>, <tt> and <a href="N">, where N is a place in `links`. */
    char *markup;
} kiln_block;

typedef struct {
    char *title;       /* plain text */
    GPtrArray *blocks; /* of kiln_block */
    GPtrArray *links;  /* the relative paths of .kiln files, once each, as they first appear */
} kiln_lesson_text;

kiln_lesson_text *kiln_lesson_text_parse(const char *bytes, size_t size, kiln_error *error);
void kiln_lesson_text_free(kiln_lesson_text *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_lesson_text, kiln_lesson_text_free)
