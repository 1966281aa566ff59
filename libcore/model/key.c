#include "model/key.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/size.h"

#include <string.h>
#include <strings.h>

#define NUMBER(syntax_, noun_, smallest_, largest_)                                                \
    .syntax = (syntax_), .noun = (noun_), .smallest = (smallest_), .largest = (largest_)

static const kiln_key_info keys[KILN_KEY_TOTAL] = {
    [KILN_KEY_TITLE] = {.word = "title"},
    [KILN_KEY_SAMPLE] = {.word = "sample"},
    [KILN_KEY_SOURCE] = {.word = "source", .syntax = KILN_SYNTAX_PATH},
    [KILN_KEY_CODE] = {.word = "code", .syntax = KILN_SYNTAX_VERBATIM},
    [KILN_KEY_VARIANT] = {.word = "variant"},
    [KILN_KEY_KERNEL] = {.word = "kernel", .per_step = true},
    [KILN_KEY_DEVICE] = {.word = "device"},
    [KILN_KEY_DEFINE] = {.word = "define", .named = true},
    [KILN_KEY_INCLUDE] = {.word = "include", .syntax = KILN_SYNTAX_PATHS},
    [KILN_KEY_OPTIONS] = {.word = "options"},
    [KILN_KEY_SIZE] = {.word = "size", NUMBER(KILN_SYNTAX_WHOLE, "The size", 1, KILN_MAX_SIZE)},
    [KILN_KEY_BIND] = {.word = "bind", .named = true, .per_step = true},
    [KILN_KEY_ARG] = {.word = "arg",
                      .syntax = KILN_SYNTAX_CONTENTS,
                      .named = true,
                      .per_step = true},
    [KILN_KEY_COUNT] = {.word = "count", .named = true, .per_step = true},
    [KILN_KEY_GLOBAL] = {.word = "global", .per_step = true},
    [KILN_KEY_LOCAL] = {.word = "local", .per_step = true},
    [KILN_KEY_OFFSET] = {.word = "offset", .per_step = true},
    [KILN_KEY_SEED] = {.word = "seed", NUMBER(KILN_SYNTAX_WHOLE, "The seed", 0, KILN_MAX_SIZE)},
    [KILN_KEY_SLACK] = {.word = "slack", NUMBER(KILN_SYNTAX_WHOLE, "The slack", 0, KILN_MAX_SIZE)},
    [KILN_KEY_LAUNCHES] = {.word = "launches",
                           NUMBER(KILN_SYNTAX_WHOLE, "The number of launches", 1,
                                  KILN_MAX_LAUNCHES)},
    [KILN_KEY_SWAP] = {.word = "swap"},
    [KILN_KEY_REPEAT] = {.word = "repeat",
                         NUMBER(KILN_SYNTAX_WHOLE, "The number of timed runs", 1,
                                KILN_MAX_REPEATS)},
    [KILN_KEY_TRANSFER] = {.word = "transfer", .syntax = KILN_SYNTAX_TRANSFER},
    [KILN_KEY_TIMEOUT] = {.word = "timeout",
                          NUMBER(KILN_SYNTAX_AMOUNT, "The time-out, in seconds,", 0,
                                 KILN_MAX_TIMEOUT_SECONDS)},
    [KILN_KEY_BYTES] = {.word = "bytes"},
    [KILN_KEY_FLOPS] = {.word = "flops"},
    [KILN_KEY_EXPECT] = {.word = "expect", .syntax = KILN_SYNTAX_CONTENTS, .named = true},
    [KILN_KEY_EXPECT_SUM] = {.word = "expect-sum", .named = true},
    [KILN_KEY_AGAINST] = {.word = "against"},
    [KILN_KEY_AGAINST_GLOBAL] = {.word = "against-global"},
    [KILN_KEY_AGAINST_LOCAL] = {.word = "against-local"},
    [KILN_KEY_RTOL] = {.word = "rtol", NUMBER(KILN_SYNTAX_AMOUNT, "The relative tolerance", 0, 1)},
    [KILN_KEY_ATOL] = {.word = "atol",
                       NUMBER(KILN_SYNTAX_AMOUNT, "The absolute tolerance", 0, KILN_MAX_SIZE)},
    [KILN_KEY_SAVE] = {.word = "save", .syntax = KILN_SYNTAX_PATH, .named = true},
    [KILN_KEY_EVERY] = {.word = "every",
                        NUMBER(KILN_SYNTAX_WHOLE, "The step between shown elements", 1,
                               KILN_MAX_SIZE)},
    [KILN_KEY_STATUS] = {.word = "status", .syntax = KILN_SYNTAX_STATUS},
};

static const char *const transfer_names[] = {"auto", "copy", "pinned", "map"};

const kiln_key_info *kiln_key_describe(kiln_key key)
{
    return &keys[key];
}

const char *kiln_transfer_name(kiln_transfer transfer)
{
    return transfer_names[transfer];
}

static bool check_name(const kiln_key_info *info, const char *name, kiln_error *error)
{
    if (!info->named)
        return !name || kiln_refuse(error, "“%s” takes no name after it.", info->word);
    if (!name || !*name)
        return kiln_refuse(error, "“%s” needs a name, as in %s.x.", info->word, info->word);
    if (name[kiln_name_length(name)] || strlen(name) > KILN_MAX_NAME_LENGTH)
        return kiln_refuse(error, "“%s” is not a name: use up to %zu letters, digits and “_”.",
                           kiln_format_excerpt(name).text, KILN_MAX_NAME_LENGTH);
    return true;
}

bool kiln_key_parse(const char *text, kiln_key *key, const char **name, kiln_error *error)
{
    const size_t length = strcspn(text, ".");
    *name = text[length] ? text + length + 1 : NULL;
    for (size_t i = 0; i < KILN_KEY_TOTAL; i++) {
        if (strlen(keys[i].word) == length && strncasecmp(text, keys[i].word, length) == 0) {
            *key = (kiln_key)i;
            return check_name(&keys[i], *name, error);
        }
    }
    kiln_error_set(error, KILN_REFUSED, "“%s” is not a key. The keys are",
                   kiln_format_excerpt(text).text);
    for (size_t i = 0; i < KILN_KEY_TOTAL; i++)
        kiln_error_append(error, " %s%s%s", keys[i].word, keys[i].named ? ".NAME" : "",
                          i + 1 < KILN_KEY_TOTAL ? "," : ".");
    return false;
}

static bool read_amount(const kiln_key_info *info, const char *value, double *number,
                        kiln_error *error)
{
    const char *end = kiln_number_read(value, number);
    if (end == value || *end || *number > (double)info->largest)
        return kiln_refuse(error, "%s must be a number from 0 to %s, such as 0.5, not “%s”.",
                           info->noun, kiln_format_count(info->largest).text,
                           kiln_format_excerpt(value).text);
    return true;
}

static bool read_transfer(const char *value, double *number, kiln_error *error)
{
    for (size_t i = 0; i < KILN_LENGTH(transfer_names); i++) {
        if (strcasecmp(value, transfer_names[i]) == 0) {
            *number = (double)i;
            return true;
        }
    }
    return kiln_refuse(error, "The transfer is auto, copy, pinned or map, not “%s”.",
                       kiln_format_excerpt(value).text);
}

static bool read_status(const char *value, double *number, kiln_error *error)
{
    kiln_status status = KILN_RAN;
    if (kiln_status_parse(value, &status)) {
        *number = status;
        return true;
    }
    kiln_error_set(error, KILN_REFUSED, "“%s” is not a status. They are",
                   kiln_format_excerpt(value).text);
    for (int i = KILN_RAN; i <= KILN_CANCELLED; i++)
        kiln_error_append(error, " %s%s", kiln_status_name((kiln_status)i),
                          i < KILN_CANCELLED ? "," : ".");
    return false;
}

bool kiln_key_read(kiln_key key, const char *value, double *number, kiln_error *error)
{
    const kiln_key_info *info = &keys[key];
    if (info->syntax != KILN_SYNTAX_VERBATIM && !*value)
        return kiln_refuse(error, "“%s” needs a value.", info->word);
    size_t whole = 0;
    switch (info->syntax) {
    case KILN_SYNTAX_WHOLE:
        if (!kiln_size_parse(value, info->noun, info->smallest, info->largest, &whole, error))
            return false;
        *number = (double)whole;
        return true;
    case KILN_SYNTAX_AMOUNT: return read_amount(info, value, number, error);
    case KILN_SYNTAX_TRANSFER: return read_transfer(value, number, error);
    case KILN_SYNTAX_STATUS: return read_status(value, number, error);
    default: return true;
    }
}
