#include "source/casts.h"

#include "model/type.h"
#include "source/declarations.h"

#include <string.h>

enum {
    MOST_NAMES = 32,   /* for one pointer in one function */
    MOST_STEPS = 4096, /* uses that are followed */
    LONGEST_TYPE = 8,  /* tokens */
};

typedef struct {
    kiln_token function;
    size_t index;
} argument;

typedef struct {
    kiln_pool *pool;
    const kiln_tokens *tokens;
    kiln_casts *casts;
    size_t steps;
    argument *followed;
    size_t followed_count;
} search;

/* One function, and the names that the pointer has in it. */
typedef struct {
    search *search;
    size_t start;
    kiln_token names[MOST_NAMES];
    size_t name_count;
} scope;

static void follow_parameter(search *self, kiln_token function, size_t index);

/* NULL when they have nothing in common. */
static const char *common_type(const char *one, const char *other)
{
    kiln_type a, b;
    if (!one || strcmp(one, other) == 0)
        return one;
    return kiln_type_parse(one, &a) && kiln_type_parse(other, &b) && a.scalar == b.scalar
               ? kiln_scalar_name(a.scalar)
               : NULL;
}

/* The pointer becomes one to this type. Gives whether it still points to bytes. */
static bool convert(search *self, kiln_specifier type)
{
    const char *name = kiln_specifier_look_up(self->pool, self->tokens, type).name;
    kiln_casts *casts = self->casts;
    if (kiln_token_is_among(kiln_token_of_name(name), "void char uchar"))
        return true;
    kiln_type vector;
    if (kiln_type_parse(name, &vector) && kiln_type_is_bytes(vector)) {
        casts->is_used_as_bytes = true;
        return false;
    }
    casts->type = casts->is_cast ? common_type(casts->type, name) : name;
    casts->is_cast = true;
    return false;
}

/* Of a cast that ends at `closing`; its `end` is 0 when that is no cast to a pointer. */
static kiln_specifier cast_before(const kiln_tokens *tokens, size_t closing)
{
    if (!kiln_tokens_have(tokens, closing, ")"))
        return (kiln_specifier){0};
    const kiln_specifier type =
        kiln_specifier_read(tokens, kiln_tokens_partner(tokens, closing) + 1);
    const kiln_declarator rest = kiln_declarator_read(tokens, type.next);
    return rest.name == closing && rest.is_pointer && type.end > type.start ? type
                                                                            : (kiln_specifier){0};
}

/* Of the nearest declaration of the pointer whose name is at `use`; its `end` is 0 without one. */
static kiln_specifier declaration_of(const scope *self, size_t use)
{
    const kiln_tokens *tokens = self->search->tokens;
    for (size_t at = use; at > self->start; at--) {
        if (kiln_token_compare(tokens->items[at], tokens->items[use]) != 0)
            continue;
        for (size_t start = at - 1; start + LONGEST_TYPE > at && start > self->start; start--) {
            if (!kiln_tokens_have(tokens, start - 1, "; { } ( ,"))
                continue;
            const kiln_specifier type = kiln_specifier_read(tokens, start);
            const kiln_declarator found = kiln_declarator_read(tokens, type.next);
            if (found.name == at && found.is_pointer && type.end > type.start)
                return type;
        }
    }
    return (kiln_specifier){0};
}

static bool is_followed(const scope *self, kiln_token name)
{
    for (size_t i = 0; i < self->name_count; i++)
        if (kiln_token_compare(self->names[i], name) == 0)
            return true;
    return false;
}

static void assign(scope *self, size_t name)
{
    const kiln_token token = kiln_tokens_at(self->search->tokens, name);
    if (token.kind != KILN_TOKEN_NAME || is_followed(self, token))
        return;
    const kiln_specifier type = declaration_of(self, name);
    if (type.end && convert(self->search, type) && self->name_count < MOST_NAMES)
        self->names[self->name_count++] = token;
}

/* The token that the expression around `at` follows. `commas` counts the arguments before it. */
static size_t find_opening(const kiln_tokens *tokens, size_t at, size_t *commas)
{
    for (at--; at < tokens->count && !kiln_tokens_have(tokens, at, "( [ { } ;"); at--) {
        if (kiln_tokens_have(tokens, at, "=") && *commas == 0)
            break;
        *commas += kiln_tokens_have(tokens, at, ",");
        if (kiln_tokens_have(tokens, at, ") ]"))
            at = kiln_tokens_partner(tokens, at);
    }
    return at;
}

static void pass(search *self, kiln_token function, size_t index)
{
    if (kiln_token_starts_with(function, "vload") || kiln_token_starts_with(function, "vstore"))
        self->casts->is_used_as_bytes = true;
    else if (!kiln_token_is_among(function, "if while for sizeof"))
        follow_parameter(self, function, index);
}

/* Whether the "*" before `first` is no product and no part of a declaration. */
static bool is_dereferenced(const kiln_tokens *tokens, size_t first)
{
    return kiln_tokens_have(tokens, first - 1, "*") &&
           (!kiln_tokens_have_name(tokens, first - 2) ||
            kiln_tokens_have(tokens, first - 2, "return else"));
}

/* The tokens from `first` to `last` are a pointer to the bytes. */
static void follow_value(scope *self, size_t first, size_t last)
{
    const kiln_tokens *tokens = self->search->tokens;
    if (++self->search->steps > MOST_STEPS)
        return;
    const kiln_specifier cast = cast_before(tokens, first - 1);
    const bool is_indexed = kiln_tokens_have(tokens, last + 1, "[");
    size_t commas = 0;
    const size_t opening = find_opening(tokens, first, &commas);
    if (is_indexed && kiln_tokens_have(tokens, first - 1, "&") &&
        (!kiln_tokens_have_name(tokens, first - 2) && !kiln_tokens_have(tokens, first - 2, "] &")))
        follow_value(self, first - 1, kiln_tokens_partner(tokens, last + 1));
    else if (is_indexed || is_dereferenced(tokens, first))
        self->search->casts->is_used_as_bytes = true;
    else if (cast.end && convert(self->search, cast))
        follow_value(self, kiln_tokens_partner(tokens, first - 1), last);
    else if (cast.end || kiln_tokens_have(tokens, last + 1, "? ! = < > &"))
        return; /* it is something else now, or only tested */
    else if (kiln_tokens_have(tokens, opening, "="))
        assign(self, opening - 1);
    else if (kiln_tokens_have(tokens, opening, "(") && kiln_tokens_have_name(tokens, opening - 1) &&
             !kiln_tokens_have(tokens, opening - 1, "return"))
        pass(self->search, tokens->items[opening - 1], commas);
    else if (kiln_tokens_have(tokens, opening, "("))
        follow_value(self, opening, kiln_tokens_partner(tokens, opening));
}

static void follow_in_function(search *self, size_t opening, size_t body, size_t index)
{
    const kiln_tokens *tokens = self->tokens;
    size_t at = opening + 1;
    for (; index > 0 && at < body; at++)
        index -= kiln_tokens_have(tokens, at, ",");
    const kiln_specifier type = kiln_specifier_read(tokens, at);
    const kiln_declarator parameter = kiln_declarator_read(tokens, type.next);
    if (at >= body || (!parameter.is_pointer && !parameter.rank) || !convert(self, type))
        return;
    scope function = {self, opening, {kiln_tokens_at(tokens, parameter.name)}, 1};
    const size_t end = kiln_tokens_partner(tokens, body);
    for (at = body; at < end; at++)
        if (is_followed(&function, tokens->items[at]) && !kiln_tokens_have(tokens, at - 1, ". >"))
            follow_value(&function, at, at);
}

/* Overloads call one another, so a name can lead back to itself. */
static bool is_first_visit(search *self, argument visited)
{
    for (size_t i = 0; i < self->followed_count; i++)
        if (self->followed[i].index == visited.index &&
            kiln_token_compare(self->followed[i].function, visited.function) == 0)
            return false;
    KILN_APPEND(self->pool, self->followed, self->followed_count, visited);
    return true;
}

static void follow_parameter(search *self, kiln_token function, size_t index)
{
    const kiln_tokens *tokens = self->tokens;
    if (!is_first_visit(self, (argument){function, index}))
        return;
    for (size_t at = 0; at < tokens->count; at++) {
        if (kiln_token_compare(tokens->items[at], function) != 0 ||
            !kiln_tokens_have(tokens, at + 1, "("))
            continue;
        const size_t body = kiln_skip_qualifiers(tokens, kiln_tokens_partner(tokens, at + 1) + 1);
        if (kiln_tokens_have(tokens, body, "{"))
            follow_in_function(self, at + 1, body, index);
    }
}

void kiln_casts_find(kiln_pool *pool, const kiln_tokens *tokens, const char *kernel,
                     size_t parameter, kiln_casts *casts)
{
    follow_parameter(&(search){pool, tokens, .casts = casts}, kiln_token_of_name(kernel),
                     parameter);
}
