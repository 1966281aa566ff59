/* Which parts of a source the preprocessor keeps, and where each name stands. It explains a build
 * that has failed, or that lacks a kernel. The compiler has the last word: it knows more macros. */
#pragma once

#include "source/source.h"
#include "source/token.h"

#include <kiln/result.h>

typedef enum {
    KILN_ROLE_MACRO = 1,
    KILN_ROLE_KERNEL = 2,
    KILN_ROLE_GLOBAL = 4, /* a function with a body, or a type or variable outside any */
    KILN_ROLE_PROTOTYPE = 8,
    KILN_ROLE_LOCAL = 16, /* any other declaration */
    KILN_ROLE_CALL = 32,
    KILN_ROLE_ARGUMENT = 64, /* the whole of one */
    KILN_ROLE_USE = 128,
    KILN_ROLE_ERROR = 256, /* the word of an #error */
    KILN_ROLE_STEM = 512,  /* beside a ##, where it is not expanded */
    KILN_ROLES_DEFINING = KILN_ROLE_MACRO | KILN_ROLE_KERNEL | KILN_ROLE_GLOBAL,
    KILN_ROLES_DECLARING = KILN_ROLES_DEFINING | KILN_ROLE_PROTOTYPE | KILN_ROLE_LOCAL,
} kiln_mention_role;

typedef struct {
    kiln_token name;
    size_t branch;
    kiln_mention_role role;
} kiln_mention;

/* A whole file, or what follows an #if, #elif or #else. */
typedef struct {
    size_t file;
    kiln_token word; /* of the directive; its text is NULL for a file */
    size_t parent;   /* for a file that is left out, the branch with its #include; else itself */
    size_t head;     /* the #if that an #elif or #else belongs to */
    bool tried;      /* no branch before it or around it ruled it out */
    bool taken;
    const char *end;  /* of an #if's last branch, at its #endif; else NULL */
    const char *open; /* a name list of what its condition tests that was no macro */
} kiln_branch;

/* After the source's files come two that stand for the -D options and for the device's macros. */
typedef struct {
    kiln_pool *pool;
    const kiln_source *source;
    kiln_source_file *files;
    size_t file_count;
    kiln_branch *branches; /* one for each file, and then the others in the order of the text */
    size_t branch_count;
    kiln_mention *mentions; /* by name, then in the order of the text */
    size_t mention_count;
} kiln_survey;

typedef struct {
    const kiln_mention *items;
    size_t count;
} kiln_mentions;

/* All lives in `pool`. When that is exhausted, it finds no names. */
kiln_survey kiln_survey_take(kiln_pool *pool, const kiln_source *source);

kiln_mentions kiln_survey_mentions(const kiln_survey *survey, kiln_token name);
/* The first in any of `roles`, in text that is kept; NULL when there is none. */
const kiln_mention *kiln_survey_find(const kiln_survey *survey, kiln_token name, unsigned roles);

/* Of a token in a branch. Its texts are the survey's, and it has no message. */
kiln_diagnostic kiln_survey_place(const kiln_survey *survey, size_t branch, kiln_token token);

/* The two steps of taking one: see survey_names.c and survey_branches.c. */
void kiln_survey_read_file(kiln_survey *survey, size_t file);
void kiln_survey_follow_branches(kiln_survey *survey);
