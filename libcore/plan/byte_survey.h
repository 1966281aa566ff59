/* A plan's buffers by name, while their types are chosen. */
#pragma once

#include "plan/draft.h"
#include "source/casts.h"

typedef struct {
    const kiln_step *step;
    kiln_binding *binding;
} kiln_buffer_use;

/* What the settings of a buffer say of its elements. */
typedef enum {
    KILN_SIGN_NONE,
    KILN_SIGN_TYPED,       /* they cannot be meant for bytes */
    KILN_SIGN_MAYBE_BYTES, /* they mean something else unless they are */
    KILN_SIGN_BYTES,       /* they give data that are bytes */
} kiln_sign;

typedef struct {
    const char *name;
    kiln_buffer_use *items;
    size_t count;
    bool has_bytes; /* some kernel declares it so */
    kiln_type type; /* no components while it has none but its declared one */
    /* Of a guess: */
    kiln_casts casts;
    const char *type_name;
    const char *reason;
    kiln_sign sign;
} kiln_buffer_uses;

typedef struct {
    kiln_draft *draft;
    kiln_pool scratch;
    kiln_tokens tokens; /* once they are needed */
    kiln_buffer_uses *buffers;
    size_t count;
} kiln_buffer_survey;
