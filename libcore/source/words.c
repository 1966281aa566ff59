#include "source/words.h"

#include <limits.h>
#include <string.h>

enum {
    MOST_WORDS = 4096
};

bool kiln_word_is(const kiln_word *at, const char *text)
{
    return at && kiln_token_is(at->token, text);
}

void kiln_words_append(kiln_words *self, kiln_phrase *out, kiln_word model)
{
    kiln_word *added =
        ++self->count <= MOST_WORDS ? kiln_pool_alloc(self->pool, 1, sizeof *added) : NULL;
    self->failed |= !added;
    if (!added)
        return;
    *added = model;
    added->next = NULL;
    *(out->last ? &out->last->next : &out->first) = added;
    out->last = added;
}

void kiln_words_append_all(kiln_words *self, kiln_phrase *out, const kiln_word *first, bool spaced)
{
    for (const kiln_word *at = first; at && !self->failed; at = at->next)
        kiln_words_append(
            self, out, (kiln_word){at->token, at == first ? spaced : at->spaced, at->inert, NULL});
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

kiln_word *kiln_words_split(kiln_words *self, const char *text)
{
    kiln_phrase out = {0};
    kiln_lexer lexer = {text, .in_directive = true};
    for (kiln_token token; !self->failed && (token = read_token(&lexer)).length > 0;
         text = lexer.at)
        kiln_words_append(self, &out, (kiln_word){token, .spaced = token.text > text});
    return out.first;
}

const kiln_word *kiln_word_closing(const kiln_word *at)
{
    while (at && !kiln_word_is(at, ">"))
        at = at->next;
    return at;
}

kiln_word *kiln_words_split_operand(kiln_words *self, const char *text)
{
    kiln_word *first = kiln_words_split(self, text);
    for (kiln_word *at = first; at; at = at->next) {
        const kiln_word *last = kiln_word_is(at, "<") ? kiln_word_closing(at) : NULL;
        if (last) {
            at->token.length = (size_t)(last->token.text + 1 - at->token.text);
            at->next = last->next;
        }
    }
    return first;
}

const char *kiln_words_spell(kiln_words *self, const kiln_word *first, const kiln_word *end)
{
    char text[PATH_MAX] = "";
    size_t length = 0;
    for (const kiln_word *at = first; at != end && length < sizeof text; at = at->next)
        length +=
            kiln_print(text + length, sizeof text - length, "%s%.*s",
                       at->spaced && at != first ? " " : "", (int)at->token.length, at->token.text);
    self->failed |= length >= sizeof text;
    return kiln_pool_string(self->pool, text);
}

kiln_word *kiln_words_stringize(kiln_words *self, const kiln_word *first)
{
    const char *text = kiln_words_spell(self, first, NULL);
    self->failed |= strpbrk(text, "\"\\") != NULL;
    return kiln_words_split(self, kiln_pool_print(self->pool, "\"%s\"", text));
}

void kiln_words_paste(kiln_words *self, kiln_word *left, const kiln_word *right)
{
    const kiln_word *joined = kiln_words_split(
        self, kiln_pool_print(self->pool, "%.*s%.*s", (int)left->token.length, left->token.text,
                              (int)right->token.length, right->token.text));
    self->failed |= !joined || joined->next || joined->token.length > PATH_MAX;
    if (joined)
        *left = (kiln_word){joined->token, .spaced = left->spaced};
}
