/* The words that a profile and a trace share. */
#pragma once

typedef enum {
    KILN_IN_GLOBAL,
    KILN_IN_CONSTANT,
    KILN_IN_LOCAL,
    KILN_IN_IMAGE,
    KILN_IN_PRIVATE,
} kiln_address_space;

typedef enum {
    KILN_MOVE_READ,
    KILN_MOVE_WRITE,
    KILN_MOVE_ATOMIC,
} kiln_move;

static inline const char *kiln_address_space_word(unsigned space)
{
    static const char *const words[] = {"global", "constant", "local", "image", "private"};
    return words[space];
}

static inline const char *kiln_move_word(unsigned move)
{
    static const char *const words[] = {"read", "write", "atomic"};
    return words[move];
}

/* Completes "Line 13 ... out". */
static inline const char *kiln_move_verb(kiln_move move)
{
    static const char *const verbs[] = {"reads", "writes", "updates"};
    return verbs[move];
}
