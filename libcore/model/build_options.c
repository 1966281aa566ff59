#include "model/build_options.h"

#include "base/bounds.h"
#include "base/error.h"
#include "model/abilities.h"

#include <string.h>

static const char spaces[] = " \t\n\v\f\r";

/* The next word, without the quotes that held its spaces. NULL at the end. */
static const char *next_word(kiln_pool *pool, const char **at)
{
    *at = kiln_skip_spaces(*at);
    size_t span = 0;
    for (bool quoted = false; (*at)[span] && (quoted || !kiln_is_space((*at)[span])); span++)
        quoted ^= (*at)[span] == '"';
    char *word = span ? kiln_pool_alloc(pool, span + 1, 1) : NULL;
    for (size_t i = 0, length = 0; word && i < span; i++)
        if ((*at)[i] != '"')
            word[length++] = (*at)[i];
    *at += span;
    return word;
}

/* From the opening bracket to the end: names with commas between them, the last perhaps "...". */
static bool is_parameter_list(const char *at)
{
    if (strcmp(kiln_skip_spaces(at + 1), ")") == 0)
        return true;
    for (bool more = true; more;) {
        const char *start = kiln_skip_spaces(at + 1);
        const char *end = start + kiln_name_length(start);
        const bool variadic = strncmp(end, "...", 3) == 0;
        if (end == start && !variadic)
            return false;
        at = kiln_skip_spaces(end + (variadic ? 3 : 0));
        more = *at == ',' && !variadic;
    }
    return strcmp(at, ")") == 0;
}

bool kiln_macro_head_check(const char *head, kiln_error *error)
{
    const char *rest = head + kiln_name_length(head);
    if (rest > head && strlen(head) <= KILN_MAX_NAME_LENGTH && !strpbrk(head, "\r\n") &&
        (!*rest || (*rest == '(' && is_parameter_list(rest))))
        return true;
    return kiln_refuse(error,
                       "“%s” is not a macro's name. Write TILE, or F(x,y) for one with "
                       "parameters, in %zu characters at most.",
                       kiln_format_excerpt(head).text, KILN_MAX_NAME_LENGTH);
}

bool kiln_macro_heads_match(const char *a, const char *b)
{
    return kiln_name_length(a) == kiln_name_length(b) && strncmp(a, b, kiln_name_length(a)) == 0;
}

const char *kiln_build_options_define(kiln_pool *pool, const char *name, const char *value,
                                      kiln_error *error)
{
    if (strpbrk(value, "\"\\\r\n")) {
        (void)kiln_refuse(error,
                          "The value of %s cannot hold quotes, backslashes or line breaks: "
                          "drivers disagree on them. Use #define in the source.",
                          name);
        return NULL;
    }
    /* Drivers split their options at every space. An empty comment is a space to the compiler. */
    static const char space[] = "/**/";
    char *word = kiln_pool_alloc(pool, strlen(name) + 5 + (strlen(value) + 1) * sizeof space, 1);
    if (!word) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    char *out = stpcpy(word, "-D ");
    for (const char *at = name; *(at = kiln_skip_spaces(at)); at++)
        *out++ = *at;
    *out++ = '=';
    for (const char *at = *value ? value : " "; *at; at++) {
        if (!kiln_is_space(*at))
            *out++ = *at;
        else if (out[-1] != '/')
            out = stpcpy(out, space);
    }
    return word;
}

static const char *read_define(kiln_pool *pool, const char *text, kiln_error *error)
{
    const size_t name = strcspn(text, "=");
    if (kiln_name_length(text) == 0 || strcspn(text, spaces) < strcspn(text, "=(")) {
        (void)kiln_refuse(error, "-D needs a name after it, as in -D TILE=16.");
        return NULL;
    }
    return kiln_build_options_define(pool, kiln_pool_text(pool, text, name),
                                     text[name] ? text + name + 1 : "1", error);
}

bool kiln_build_options_split(kiln_pool *pool, const char *typed, const char **rest,
                              const char ***folders, size_t *folder_count, kiln_error *error)
{
    if (strlen(typed) > KILN_MAX_OPTIONS_LENGTH)
        return kiln_refuse(error, "Build options may be %zu characters long at most.",
                           KILN_MAX_OPTIONS_LENGTH);
    char *kept = kiln_pool_alloc(pool, strlen(typed) + 1, 5); /* room for spaces as comments */
    if (!kept)
        return kiln_fail_memory(error);
    *rest = kept;
    for (const char *word; (word = next_word(pool, &typed));) {
        const bool includes = strncmp(word, "-I", 2) == 0;
        if (includes || strncmp(word, "-D", 2) == 0) {
            const char *value = word[2] ? word + 2 : next_word(pool, &typed);
            if (!value || *value == '-')
                return kiln_refuse(error, "The build option %.2s needs %s after it.", word,
                                   includes ? "a folder" : "a name");
            if (includes) {
                *folders = kiln_pool_append(pool, *folders, folder_count, &value, sizeof value);
                continue;
            }
            if (!(word = read_define(pool, value, error)))
                return false;
        } else if (word[0] != '-' || !word[1] || strpbrk(word, spaces)) {
            return kiln_refuse(error,
                               "“%s” is not a build option: they start with a dash, as "
                               "-cl-mad-enable does.",
                               kiln_format_excerpt(word).text);
        }
        kept = stpcpy(stpcpy(kept, " "), word);
    }
    return true;
}

size_t kiln_build_options_language(const char *rest)
{
    static const char option[] = " -cl-std=CL";
    size_t version = 0;
    for (const char *at = rest; (at = strstr(at, option)); at++)
        version = kiln_is_digit(at[strlen(option)]) ? kiln_version_read(at) : 0;
    return version;
}

const char *kiln_build_options_value(kiln_pool *pool, const char *rest, const char *macro)
{
    const size_t length = strlen(macro);
    const char *value = NULL;
    for (const char *at = rest; (at = strstr(at, " -D ")); at++)
        if (strncmp(at + 4, macro, length) == 0 && at[4 + length] == '=')
            value = at + 5 + length;
    return value ? kiln_pool_text(pool, value, strcspn(value, " ")) : NULL;
}
