#include "source/declarations.h"

#include <string.h>

enum {
    MOST_TYPEDEFS = 64, /* in one chain, since each is searched for from the start */
};

static const char qualifiers[] = "global __global local __local constant __constant private "
                                 "__private generic __generic const __const volatile restrict "
                                 "__restrict __restrict__ static register";
static const char integer_words[] = "unsigned signed char short int long";

size_t kiln_skip_qualifiers(const kiln_tokens *tokens, size_t at)
{
    for (;; at++) {
        if (kiln_tokens_have(tokens, at, "__attribute__ __attribute _Alignas") &&
            kiln_tokens_have(tokens, at + 1, "("))
            at = kiln_tokens_partner(tokens, at + 1);
        else if (!kiln_tokens_have(tokens, at, qualifiers))
            return at;
    }
}

static kiln_specifier read_tagged(const kiln_tokens *tokens, size_t start)
{
    const size_t tag = kiln_skip_qualifiers(tokens, start + 1);
    const bool is_named = kiln_tokens_have_name(tokens, tag);
    kiln_specifier type = {start, is_named ? tag + 1 : start, .next = tag + is_named};
    if (kiln_tokens_have(tokens, type.next, "{")) {
        type.body = type.next;
        type.next = kiln_tokens_partner(tokens, type.body) + 1;
    }
    return type;
}

kiln_specifier kiln_specifier_read(const kiln_tokens *tokens, size_t at)
{
    const size_t start = kiln_skip_qualifiers(tokens, at);
    size_t end = start;
    while (kiln_tokens_have(tokens, end, integer_words))
        end++;
    end += end == start && kiln_tokens_have_name(tokens, start);
    kiln_specifier type = kiln_tokens_have(tokens, start, "struct union enum")
                              ? read_tagged(tokens, start)
                              : (kiln_specifier){start, end, .next = end};
    type.next = kiln_skip_qualifiers(tokens, type.next);
    return type;
}

/* "signed short int" is "short", and "unsigned" is "unsigned int". */
static const char *spell_integer(kiln_pool *pool, const kiln_tokens *tokens, kiln_specifier type)
{
    kiln_token width = {KILN_TOKEN_NAME, "int", 3};
    bool is_unsigned = false;
    for (size_t at = type.start; at < type.end; at++) {
        is_unsigned |= kiln_tokens_have(tokens, at, "unsigned");
        width = kiln_tokens_have(tokens, at, "char short long") ? tokens->items[at] : width;
    }
    return kiln_pool_print(pool, "%s%.*s", is_unsigned ? "u" : "", (int)width.length, width.text);
}

static const char *spell(kiln_pool *pool, const kiln_tokens *tokens, kiln_specifier type)
{
    if (type.end == type.start)
        return "";
    if (kiln_tokens_have(tokens, type.start, integer_words))
        return spell_integer(pool, tokens, type);
    const kiln_token first = tokens->items[type.start];
    const kiln_token last = tokens->items[type.end - 1];
    return type.end == type.start + 1 ? kiln_pool_text(pool, first.text, first.length)
                                      : kiln_pool_print(pool, "%.*s %.*s", (int)first.length,
                                                        first.text, (int)last.length, last.text);
}

kiln_declarator kiln_declarator_read(const kiln_tokens *tokens, size_t at)
{
    kiln_declarator found = {.name = kiln_skip_qualifiers(tokens, at)};
    for (; kiln_tokens_have(tokens, found.name, "*"); found.is_pointer = true)
        found.name = kiln_skip_qualifiers(tokens, found.name + 1);
    found.next = found.name + kiln_tokens_have_name(tokens, found.name);
    for (; kiln_tokens_have(tokens, found.next, "["); found.rank++)
        found.next = kiln_tokens_partner(tokens, found.next) + 1;
    found.next = kiln_skip_qualifiers(tokens, found.next);
    return found;
}

/* `name` is like "struct body". */
static kiln_type_origin find_tag(const kiln_tokens *tokens, const char *name)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (!kiln_tokens_have(tokens, at, "struct union"))
            continue;
        const kiln_specifier type = read_tagged(tokens, at);
        if (type.body && type.end > at && kiln_tokens_have(tokens, type.end - 1, name))
            return (kiln_type_origin){name, type.body,
                                      .is_union = kiln_tokens_have(tokens, at, "union")};
    }
    return (kiln_type_origin){.name = name};
}

static kiln_type_origin look_up(kiln_pool *pool, const kiln_tokens *tokens, const char *name,
                                size_t before, size_t depth);

static kiln_type_origin follow(kiln_pool *pool, const kiln_tokens *tokens, kiln_specifier type,
                               size_t before, size_t depth)
{
    const char *name = spell(pool, tokens, type);
    if (!type.body || kiln_tokens_have(tokens, type.start, "enum"))
        return look_up(pool, tokens, name, before, depth);
    return (kiln_type_origin){name, type.body,
                              .is_union = kiln_tokens_have(tokens, type.start, "union")};
}

/* Whether the typedef at `at` declares the name. */
static bool read_typedef(kiln_pool *pool, const kiln_tokens *tokens, size_t at, const char *name,
                         size_t depth, kiln_type_origin *found)
{
    const kiln_specifier type = kiln_specifier_read(tokens, at + 1);
    kiln_declarator each = kiln_declarator_read(tokens, type.next);
    while (!kiln_tokens_have(tokens, each.name, name) && kiln_tokens_have(tokens, each.next, ","))
        each = kiln_declarator_read(tokens, each.next + 1);
    if (!kiln_tokens_have(tokens, each.name, name))
        return false;
    *found = follow(pool, tokens, type, at, depth + 1);
    found->name = *found->name ? found->name : name;
    found->is_pointer |= each.is_pointer;
    found->rank += each.rank;
    return true;
}

static kiln_type_origin look_up(kiln_pool *pool, const kiln_tokens *tokens, const char *name,
                                size_t before, size_t depth)
{
    if (strchr(name, ' '))
        return find_tag(tokens, name);
    kiln_type_origin found = {.name = name};
    for (size_t at = 0; depth < MOST_TYPEDEFS && at < before && at < tokens->count; at++)
        if (kiln_token_is(tokens->items[at], "typedef") &&
            read_typedef(pool, tokens, at, name, depth, &found))
            break;
    return found;
}

kiln_type_origin kiln_type_look_up(kiln_pool *pool, const kiln_tokens *tokens, const char *name)
{
    return look_up(pool, tokens, name, tokens->count, 0);
}

kiln_type_origin kiln_specifier_look_up(kiln_pool *pool, const kiln_tokens *tokens,
                                        kiln_specifier type)
{
    return follow(pool, tokens, type, type.start, 0);
}
