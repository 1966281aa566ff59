#include "model/expansion.h"

#include <limits.h>
#include <string.h>

enum {
    MOST_WORDS = 4096,
    MOST_PARAMETERS = 64,
};

/* A word of the kind KILN_TOKEN_END marks where the innermost open macro's expansion stops. */
typedef struct word {
    kiln_token token;
    bool spaced; /* after a space */
    bool inert;  /* it named a macro within that macro, and never expands */
    struct word *next;
} word;

typedef struct {
    word *first;
    word *last;
} phrase;

typedef struct {
    kiln_token names[MOST_PARAMETERS];
    phrase values[MOST_PARAMETERS];
    size_t count;
    bool variadic;
} arguments;

typedef struct {
    kiln_pool *pool;
    kiln_macro_lookup lookup;
    void *user_data;
    word *open; /* the names of the macros being expanded, innermost first */
    size_t words;
    bool failed;
} expander;

static phrase expand(expander *self, const word *input);

static bool is(const word *at, const char *text)
{
    return at && kiln_token_is(at->token, text);
}

static void append(expander *self, phrase *out, word model)
{
    word *added =
        ++self->words <= MOST_WORDS ? kiln_pool_alloc(self->pool, 1, sizeof *added) : NULL;
    self->failed |= !added;
    if (!added)
        return;
    *added = model;
    added->next = NULL;
    *(out->last ? &out->last->next : &out->first) = added;
    out->last = added;
}

static void append_all(expander *self, phrase *out, const word *first, bool spaced)
{
    for (const word *at = first; at && !self->failed; at = at->next)
        append(self, out, (word){at->token, at == first ? spaced : at->spaced, at->inert, NULL});
}

/* The preprocessor takes "##" as one token, and "16.h" as one number. */
static kiln_token read_token(kiln_lexer *lexer)
{
    kiln_token token = kiln_lexer_next(lexer);
    if (kiln_token_is(token, "#") && *lexer->at == '#')
        lexer->at++;
    while (token.kind == KILN_TOKEN_NUMBER && (*lexer->at == '.' || kiln_is_name_char(*lexer->at)))
        lexer->at++;
    token.length = (size_t)(lexer->at - token.text);
    return token;
}

static word *split(expander *self, const char *text)
{
    phrase out = {0};
    kiln_lexer lexer = {text, .in_directive = true};
    for (kiln_token token; !self->failed && (token = read_token(&lexer)).length > 0;
         text = lexer.at)
        append(self, &out, (word){token, .spaced = token.text > text});
    return out.first;
}

static const word *find_closing(const word *at)
{
    while (at && !is(at, ">"))
        at = at->next;
    return at;
}

/* On the line of the #include itself, clang takes <name.h> whole, even as a macro's argument. */
static word *split_operand(expander *self, const char *text)
{
    word *first = split(self, text);
    for (word *at = first; at; at = at->next) {
        const word *last = is(at, "<") ? find_closing(at) : NULL;
        if (last) {
            at->token.length = (size_t)(last->token.text + 1 - at->token.text);
            at->next = last->next;
        }
    }
    return first;
}

/* Up to `end`, with one space wherever there was any. */
static const char *spell(expander *self, const word *first, const word *end)
{
    char text[PATH_MAX] = "";
    size_t length = 0;
    for (const word *at = first; at != end && length < sizeof text; at = at->next)
        length +=
            kiln_print(text + length, sizeof text - length, "%s%.*s",
                       at->spaced && at != first ? " " : "", (int)at->token.length, at->token.text);
    self->failed |= length >= sizeof text;
    return kiln_pool_string(self->pool, text);
}

/* Quotes and backslashes would be escaped, which makes no file's name. */
static word *stringize(expander *self, const word *first)
{
    const char *text = spell(self, first, NULL);
    self->failed |= strpbrk(text, "\"\\") != NULL;
    return split(self, kiln_pool_print(self->pool, "\"%s\"", text));
}

static void paste(expander *self, word *left, const word *right)
{
    const word *joined =
        split(self, kiln_pool_print(self->pool, "%.*s%.*s", (int)left->token.length,
                                    left->token.text, (int)right->token.length, right->token.text));
    self->failed |= !joined || joined->next || joined->token.length > PATH_MAX;
    if (joined)
        *left = (word){joined->token, .spaced = left->spaced};
}

static const phrase *value_of(const arguments *given, const word *name)
{
    for (size_t i = 0; given && name && i < given->count; i++)
        if (kiln_token_compare(given->names[i], name->token) == 0)
            return &given->values[i];
    return NULL;
}

/* What the word at *at stands for. It moves on to the parameter after a "#". */
static const word *replace(expander *self, const word **at, const arguments *given, bool pasted)
{
    const phrase *value = value_of(given, *at);
    if (value)
        return pasted || is((*at)->next, "##") ? value->first : expand(self, value->first).first;
    if (is(*at, "#") && (value = value_of(given, (*at)->next))) {
        *at = (*at)->next;
        return stringize(self, value->first);
    }
    /* These two treat an empty list of arguments in their own way. */
    self->failed |= is(*at, "__VA_OPT__") || (is(*at, ",") && is((*at)->next, "##"));
    phrase alone = {0};
    append(self, &alone, **at);
    return alone.first;
}

static phrase substitute(expander *self, const word *body, const arguments *given)
{
    phrase out = {0};
    bool has_left = false;
    for (const word *at = body; at && !self->failed; at = at->next) {
        const bool pasted = is(at, "##") && at->next;
        const bool spaced = at->spaced && !pasted;
        at = pasted ? at->next : at;
        const word *words = replace(self, &at, given, pasted);
        if (pasted && has_left && words && out.last) {
            paste(self, out.last, words);
            append_all(self, &out, words->next, words->next && words->next->spaced);
        } else {
            append_all(self, &out, words, spaced);
        }
        has_left = words || (pasted && has_left);
    }
    return out;
}

static const word *leave_finished(expander *self, const word *at)
{
    for (; at && at->token.kind == KILN_TOKEN_END && self->open; at = at->next)
        self->open = self->open->next;
    return at;
}

/* Both of these start at the opening bracket, and give what follows the closing one. */
static const word *read_parameters(expander *self, const word *at, arguments *given)
{
    static const char rest[] = "__VA_ARGS__";
    for (const word *before = at; (at = at->next) && !is(at, ")"); before = at) {
        const bool unnamed = is(at, ".") && (is(before, "(") || is(before, ","));
        given->variadic |= is(at, ".");
        if (!unnamed && at->token.kind != KILN_TOKEN_NAME)
            continue;
        if (given->count == MOST_PARAMETERS)
            break;
        given->names[given->count++] =
            unnamed ? (kiln_token){KILN_TOKEN_NAME, rest, sizeof rest - 1} : at->token;
    }
    self->failed |= !is(at, ")");
    return at ? at->next : NULL;
}

static const word *read_values(expander *self, const word *at, arguments *given)
{
    size_t index = 0;
    for (size_t depth = 0; (at = leave_finished(self, at->next)) && (depth > 0 || !is(at, ")"));) {
        depth = depth + is(at, "(") - is(at, ")");
        if (depth == 0 && is(at, ",") && !(given->variadic && index + 1 == given->count))
            index++;
        else if (index < given->count)
            append(self, &given->values[index], *at);
        else
            self->failed = true;
    }
    self->failed |= !at || index + 1 + given->variadic < given->count;
    return at ? at->next : NULL;
}

/* The macro's expansion, followed by the rest of the input, to be read again. */
static const word *enter(expander *self, const word *name, const char *definition, const word *rest)
{
    const word *body = split(self, definition);
    arguments *given = NULL;
    if (*definition == '(' && body && (given = kiln_pool_alloc(self->pool, 1, sizeof *given))) {
        body = read_parameters(self, body, given);
        rest = read_values(self, leave_finished(self, rest), given);
    }
    phrase out = substitute(self, body, given);
    phrase opened = {0};
    append(self, &opened, *name);
    append(self, &out, (word){.token = {KILN_TOKEN_END, "", 0}});
    if (self->failed || !opened.first || !out.first)
        return NULL;
    opened.first->next = self->open;
    self->open = opened.first;
    out.first->spaced = name->spaced;
    out.last->next = (word *)rest;
    return out.first;
}

static bool is_open(const expander *self, kiln_token name)
{
    const word *open = self->open;
    while (open && kiln_token_compare(open->token, name) != 0)
        open = open->next;
    return open != NULL;
}

static bool is_called(const word *name)
{
    const word *next = name->next;
    while (next && next->token.kind == KILN_TOKEN_END)
        next = next->next;
    return is(next, "(");
}

static phrase expand(expander *self, const word *input)
{
    phrase out = {0};
    self->failed |= ++self->words > MOST_WORDS;
    while (!self->failed && (input = leave_finished(self, input))) {
        const bool inert = input->inert || is_open(self, input->token);
        const char *definition = input->token.kind == KILN_TOKEN_NAME && !inert
                                     ? self->lookup(self->user_data, input->token, is_called(input))
                                     : NULL;
        if (definition && (*definition != '(' || is_called(input))) {
            input = enter(self, input, definition, input->next);
        } else {
            append(self, &out, (word){input->token, input->spaced, inert, NULL});
            input = input->next;
        }
    }
    return out;
}

bool kiln_expand_header_name(kiln_pool *pool, const char *operand, kiln_macro_lookup lookup,
                             void *user_data, kiln_link_choice *choice, size_t *work)
{
    expander self = {pool, lookup, user_data, .failed = false};
    const word *first = expand(&self, split_operand(&self, operand)).first;
    const word *last = is(first, "<") ? find_closing(first) : first;
    const char *text = last ? spell(&self, first, last->next) : "";
    const size_t length = strlen(text);
    *work += self.words;
    choice->angled = *text == '<';
    if (self.failed || length < 2 || !(choice->angled || (*text == '"' && text[length - 1] == '"')))
        return false;
    choice->name = kiln_pool_text(pool, text + 1, length - 2);
    return !pool->exhausted;
}
