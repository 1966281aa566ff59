#include "source/expansion.h"

#include <string.h>

enum {
    MOST_PARAMETERS = 64,
};

typedef struct {
    kiln_token names[MOST_PARAMETERS];
    kiln_phrase values[MOST_PARAMETERS];
    size_t count;
    bool variadic;
} arguments;

typedef struct {
    kiln_words words;
    kiln_macro_lookup lookup;
    void *user_data;
    kiln_word *open; /* the names of the macros being expanded, innermost first */
} expander;

static kiln_phrase expand(expander *self, const kiln_word *input);

static const kiln_phrase *value_of(const arguments *given, const kiln_word *name)
{
    for (size_t i = 0; given && name && i < given->count; i++)
        if (kiln_token_compare(given->names[i], name->token) == 0)
            return &given->values[i];
    return NULL;
}

/* What the word at *at stands for. It moves on to the parameter after a "#". */
static const kiln_word *replace(expander *self, const kiln_word **at, const arguments *given,
                                bool pasted)
{
    const kiln_phrase *value = value_of(given, *at);
    if (value)
        return pasted || kiln_word_is((*at)->next, "##") ? value->first
                                                         : expand(self, value->first).first;
    const kiln_word *next = (*at)->next;
    if (next && kiln_word_is(*at, "#") && (value = value_of(given, next))) {
        *at = next;
        return kiln_words_stringize(&self->words, value->first);
    }
    /* These two treat an empty list of arguments in their own way. */
    self->words.failed |= kiln_word_is(*at, "__VA_OPT__") ||
                          (kiln_word_is(*at, ",") && kiln_word_is((*at)->next, "##"));
    kiln_phrase alone = {0};
    kiln_words_append(&self->words, &alone, **at);
    return alone.first;
}

static kiln_phrase substitute(expander *self, const kiln_word *body, const arguments *given)
{
    kiln_phrase out = {0};
    bool has_left = false;
    for (const kiln_word *at = body; at && !self->words.failed; at = at->next) {
        const bool pasted = kiln_word_is(at, "##") && at->next;
        const bool spaced = at->spaced && !pasted;
        at = pasted ? at->next : at;
        const kiln_word *words = replace(self, &at, given, pasted);
        if (pasted && has_left && words && out.last) {
            kiln_words_paste(&self->words, out.last, words);
            kiln_words_append_all(&self->words, &out, words->next,
                                  words->next && words->next->spaced);
        } else {
            kiln_words_append_all(&self->words, &out, words, spaced);
        }
        has_left = words || (pasted && has_left);
    }
    return out;
}

static const kiln_word *leave_finished(expander *self, const kiln_word *at)
{
    for (; at && at->token.kind == KILN_TOKEN_END && self->open; at = at->next)
        self->open = self->open->next;
    return at;
}

/* Both of these start at the opening bracket, and give what follows the closing one. */
static const kiln_word *read_parameters(expander *self, const kiln_word *at, arguments *given)
{
    static const char rest[] = "__VA_ARGS__";
    for (const kiln_word *before = at; (at = at->next) && !kiln_word_is(at, ")"); before = at) {
        const bool unnamed =
            kiln_word_is(at, ".") && (kiln_word_is(before, "(") || kiln_word_is(before, ","));
        given->variadic |= kiln_word_is(at, ".");
        if (!unnamed && at->token.kind != KILN_TOKEN_NAME)
            continue;
        if (given->count == MOST_PARAMETERS)
            break;
        given->names[given->count++] =
            unnamed ? (kiln_token){KILN_TOKEN_NAME, rest, sizeof rest - 1} : at->token;
    }
    self->words.failed |= !kiln_word_is(at, ")");
    return at ? at->next : NULL;
}

static const kiln_word *read_values(expander *self, const kiln_word *at, arguments *given)
{
    size_t index = 0;
    for (size_t depth = 0;
         (at = leave_finished(self, at->next)) && (depth > 0 || !kiln_word_is(at, ")"));) {
        depth = depth + kiln_word_is(at, "(") - kiln_word_is(at, ")");
        if (depth == 0 && kiln_word_is(at, ",") && !(given->variadic && index + 1 == given->count))
            index++;
        else if (index < given->count)
            kiln_words_append(&self->words, &given->values[index], *at);
        else
            self->words.failed = true;
    }
    self->words.failed |= !at || index + 1 + given->variadic < given->count;
    return at ? at->next : NULL;
}

/* The macro's expansion, followed by the rest of the input, to be read again. */
static const kiln_word *enter(expander *self, const kiln_word *name, const char *definition,
                              const kiln_word *rest)
{
    const kiln_word *body = kiln_words_split(&self->words, definition);
    arguments *given = NULL;
    if (*definition == '(' && body &&
        (given = kiln_pool_alloc(self->words.pool, 1, sizeof *given))) {
        body = read_parameters(self, body, given);
        rest = read_values(self, leave_finished(self, rest), given);
    }
    kiln_phrase out = substitute(self, body, given);
    kiln_phrase opened = {0};
    kiln_words_append(&self->words, &opened, *name);
    kiln_words_append(&self->words, &out, (kiln_word){.token = {KILN_TOKEN_END, "", 0}});
    if (self->words.failed || !opened.first || !out.first)
        return NULL;
    opened.first->next = self->open;
    self->open = opened.first;
    out.first->spaced = name->spaced;
    out.last->next = (kiln_word *)rest;
    return out.first;
}

static bool is_open(const expander *self, kiln_token name)
{
    const kiln_word *open = self->open;
    while (open && kiln_token_compare(open->token, name) != 0)
        open = open->next;
    return open != NULL;
}

static bool is_called(const kiln_word *name)
{
    const kiln_word *next = name->next;
    while (next && next->token.kind == KILN_TOKEN_END)
        next = next->next;
    return kiln_word_is(next, "(");
}

static kiln_phrase expand(expander *self, const kiln_word *input)
{
    kiln_phrase out = {0};

    while (!self->words.failed && (input = leave_finished(self, input))) {
        const bool inert = input->inert || is_open(self, input->token);
        const char *definition = input->token.kind == KILN_TOKEN_NAME && !inert
                                     ? self->lookup(self->user_data, input->token, is_called(input))
                                     : NULL;
        if (definition && (*definition != '(' || is_called(input))) {
            input = enter(self, input, definition, input->next);
        } else {
            kiln_words_append(&self->words, &out,
                              (kiln_word){input->token, input->spaced, inert, NULL});
            input = input->next;
        }
    }
    return out;
}

const kiln_word *kiln_expand_words(kiln_pool *pool, const kiln_word *words,
                                   kiln_macro_lookup lookup, void *user_data, size_t *work)
{
    expander self = {{.pool = pool}, lookup, user_data, NULL};
    const kiln_word *expanded = expand(&self, words).first;
    *work += self.words.count;
    return self.words.failed ? words : expanded;
}

bool kiln_expand_header_name(kiln_pool *pool, const char *operand, kiln_macro_lookup lookup,
                             void *user_data, kiln_link_choice *choice, size_t *work)
{
    expander self = {{.pool = pool}, lookup, user_data, NULL};
    const kiln_word *first = expand(&self, kiln_words_split_operand(&self.words, operand)).first;
    const kiln_word *last = kiln_word_is(first, "<") ? kiln_word_closing(first) : first;
    const char *text = last ? kiln_words_spell(&self.words, first, last->next) : "";
    const size_t length = strlen(text);
    *work += self.words.count;
    choice->angled = *text == '<';
    if (self.words.failed || length < 2 ||
        !(choice->angled || (*text == '"' && text[length - 1] == '"')))
        return false;
    choice->name = kiln_pool_text(pool, text + 1, length - 2);
    return !pool->exhausted;
}
