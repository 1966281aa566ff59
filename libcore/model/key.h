/* The one vocabulary of flags, .kiln keys and kiln_experiment_set(). */
#pragma once

#include <kiln/error.h>

#include <stddef.h>

/* In the order in which settings are written out. */
typedef enum {
    KILN_KEY_TITLE,
    KILN_KEY_SAMPLE,
    KILN_KEY_SOURCE,
    KILN_KEY_CODE,
    KILN_KEY_VARIANT,
    KILN_KEY_KERNEL,
    KILN_KEY_DEVICE,
    KILN_KEY_DEFINE,
    KILN_KEY_INCLUDE,
    KILN_KEY_OPTIONS,
    KILN_KEY_SIZE,
    KILN_KEY_BIND,
    KILN_KEY_ARG,
    KILN_KEY_COUNT,
    KILN_KEY_GLOBAL,
    KILN_KEY_LOCAL,
    KILN_KEY_OFFSET,
    KILN_KEY_SEED,
    KILN_KEY_SLACK,
    KILN_KEY_LAUNCHES,
    KILN_KEY_SWAP,
    KILN_KEY_REPEAT,
    KILN_KEY_TRANSFER,
    KILN_KEY_TIMEOUT,
    KILN_KEY_BYTES,
    KILN_KEY_FLOPS,
    KILN_KEY_EXPECT,
    KILN_KEY_EXPECT_SUM,
    KILN_KEY_AGAINST,
    KILN_KEY_AGAINST_GLOBAL,
    KILN_KEY_AGAINST_LOCAL,
    KILN_KEY_RTOL,
    KILN_KEY_ATOL,
    KILN_KEY_SAVE,
    KILN_KEY_EVERY,
    KILN_KEY_STATUS,
} kiln_key;

#define KILN_KEY_TOTAL ((size_t)KILN_KEY_STATUS + 1)

typedef enum {
    KILN_SYNTAX_TEXT,     /* trimmed, and not empty */
    KILN_SYNTAX_VERBATIM, /* kept as it is */
    KILN_SYNTAX_PATH,
    KILN_SYNTAX_PATHS,    /* with semicolons between them */
    KILN_SYNTAX_CONTENTS, /* a formula, a list, random or @PATH */
    KILN_SYNTAX_WHOLE,
    KILN_SYNTAX_AMOUNT, /* a number that is not negative */
    KILN_SYNTAX_TRANSFER,
    KILN_SYNTAX_STATUS,
} kiln_syntax;

typedef struct {
    const char *word;
    kiln_syntax syntax;
    bool named;       /* written "word.NAME" */
    bool per_step;    /* allowed in a pipeline's step */
    const char *noun; /* for numbers: starts a message */
    size_t smallest, largest;
} kiln_key_info;

typedef enum {
    KILN_TRANSFER_AUTO,
    KILN_TRANSFER_COPY,
    KILN_TRANSFER_PINNED,
    KILN_TRANSFER_MAP,
} kiln_transfer;

const kiln_key_info *kiln_key_describe(kiln_key key);

/* Splits "arg.x" into its key, in either case, and its name, which points into `text` or is NULL.
 */
bool kiln_key_parse(const char *text, kiln_key *key, const char **name, kiln_error *error);

/* Checks a value's form. `number` gets a number, a kiln_transfer or a kiln_status, as suits. */
bool kiln_key_read(kiln_key key, const char *value, double *number, kiln_error *error);

const char *kiln_transfer_name(kiln_transfer transfer);
