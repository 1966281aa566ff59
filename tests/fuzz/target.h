/* What each parser's file provides. property_test.c and fuzzer.c are its two drivers. */
#pragma once

#include <glib.h>

/* Feeds any bytes to the parser, and aborts unless its properties hold. */
void check_input(const char *bytes, size_t size);

/* Appends a random valid input, and aborts unless the parser reads what was put into it. */
void check_generated_input(GString *input);

typedef struct {
    const char *bytes;
    size_t size;
} literal_input;

#define INPUT(literal)                                                                             \
    {                                                                                              \
        (literal), sizeof(literal) - 1                                                             \
    }

/* Corner cases and regressions, up to one whose `bytes` are NULL. */
extern const literal_input awkward_inputs[];
