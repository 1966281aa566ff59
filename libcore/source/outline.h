/* What a source's text suggests about its kernels. It is read without preprocessing, so the
 * answers are grounds for guesses only. */
#pragma once

#include "model/type.h"
#include "source/source.h"
#include "source/token.h"

typedef struct kiln_outline kiln_outline;

/* A token where it stands. */
typedef struct {
    kiln_token token;
    kiln_token before[2]; /* the nearest first */
    kiln_lexer after;
} kiln_place;

typedef void kiln_visitor(const kiln_place *place, void *user_data);

typedef enum {
    KILN_USE_READ,       /* also whatever is not understood */
    KILN_USE_WRITE_ONLY, /* only ever assigned to */
    KILN_USE_ACCUMULATE, /* only added to, with += or atomics */
} kiln_use;

/* It lives in `pool` and borrows the source. NULL when memory runs out. */
kiln_outline *kiln_outline_new(kiln_pool *pool, const kiln_source *source);

/* Each token of the kernel and of what it calls; of the whole source when `kernel` is NULL or not
 * found. */
void kiln_outline_walk(kiln_outline *outline, const char *kernel, kiln_visitor *visit,
                       void *user_data);
kiln_use kiln_outline_use(const kiln_outline *outline, const char *kernel, const char *parameter);
/* KILN_FLOAT, KILN_INT or KILN_UINT, from the read_image* and write_image* calls. */
kiln_scalar kiln_outline_pixel(const kiln_outline *outline, const char *kernel, const char *image);
/* The declared type, such as "unsigned int", without qualifiers or stars; "" when not found. */
const char *kiln_outline_type(const kiln_outline *outline, const char *kernel,
                              const char *parameter);

/* The number that the source gives a macro, where it defines it once and as a plain number. */
bool kiln_outline_number(const kiln_outline *outline, const char *macro, double *number);
