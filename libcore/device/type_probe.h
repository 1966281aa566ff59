/* Asking a program's compiler for numbers that only it knows. */
#pragma once

#include "device/program.h"

/* Constant expressions. In them, KILN_MATCH(T) says which built-in type T is, and KILN_SIZE(T) is
 * its size, or 0 where no answer could hold that. */
typedef struct {
    kiln_pool *pool;
    const char **items;
    size_t count;
} kiln_questions;

void kiln_questions_add(kiln_questions *questions, const char *expression);

/* An answer for each, in their pool. NULL when the compiler rejects any. */
const uint32_t *kiln_questions_ask(const kiln_program *program, const kiln_questions *questions);

/* From the answers to KILN_SIZE(T) and KILN_MATCH(T). */
kiln_type kiln_answered_type(uint32_t size, uint32_t match);
