/* A formula as a C expression of the same value. Formulas compute in doubles. Whole numbers are
 * left as C's integers where that makes no difference, since "i % 7" reads better than
 * "fmod(i, 7.0)". */
#pragma once

#include "base/formula.h"
#include "model/type.h"

typedef enum {
    KILN_BINDS_AS_SUM,
    KILN_BINDS_AS_PRODUCT,
    KILN_BINDS_AS_SIGN,
    KILN_BINDS_AS_OPERAND,
} kiln_c_precedence;

/* All but the first are whole and not negative. */
typedef enum {
    KILN_TERM_REAL,   /* a double */
    KILN_TERM_DIGITS, /* a literal */
    KILN_TERM_NARROW, /* perhaps no wider than an int */
    KILN_TERM_SIZE,   /* a size_t */
} kiln_c_term_kind;

typedef struct kiln_c_term {
    const char *text;
    kiln_c_precedence binds;
    kiln_c_term_kind kind;
    double bound;                       /* the most that a whole term can be */
    bool varies;                        /* with the index; if not, `bound` is its value */
    const struct kiln_c_term *fraction; /* or NULL: the two whole terms of which it is the ratio */
    bool is_truth;                      /* the 1 or 0 of a comparison */
} kiln_c_term;

typedef struct {
    kiln_pool *pool; /* holds the terms */
    kiln_c_term (*name)(void *user_data, const char *name, double value);
    void *user_data;
    size_t length; /* bounds the size_t variables i, row and col */
} kiln_c_scope;

/* The formula must index no array. */
kiln_c_term kiln_c_formula(const kiln_formula *formula, const kiln_c_scope *scope);

kiln_c_term kiln_c_number(kiln_pool *pool, double number);
/* A variable of type `scalar`, which is not half, that holds `value`. */
kiln_c_term kiln_c_variable(kiln_pool *pool, const char *name, kiln_scalar scalar, double value);
/* Whether kiln_c_number() makes a whole term of it. */
bool kiln_c_is_whole(double number);

kiln_c_term kiln_c_as_real(kiln_pool *pool, kiln_c_term whole);
kiln_c_term kiln_c_product(kiln_pool *pool, kiln_c_term left, kiln_c_term right);
/* Without its fraction. It must not be negative. */
kiln_c_term kiln_c_size(kiln_pool *pool, kiln_c_term value);
kiln_c_term kiln_c_quotient(kiln_pool *pool, kiln_c_term left, kiln_c_term right);

/* Its text, in parentheses if it binds less tightly than `least`. */
const char *kiln_c_within(kiln_pool *pool, kiln_c_term inner, kiln_c_precedence least);
/* Its text, ready to assign to a `scalar`. */
const char *kiln_c_converted(kiln_pool *pool, kiln_c_term value, kiln_scalar scalar);
