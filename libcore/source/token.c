#include "source/token.h"

#include "base/size.h"
#include "base/text.h"

#include <string.h>

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* Stops at the end of a directive's line. */
static const char *skip_blanks(const char *at, bool in_directive)
{
    for (;;) {
        if (at[0] == '\\' && is_line_end(at[1])) {
            at += at[1] == '\r' && at[2] == '\n' ? 3 : 2;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
                at++;
            at += *at ? 2 : 0;
        } else if (kiln_is_space(*at) && !(in_directive && is_line_end(*at))) {
            at++;
        } else {
            return at;
        }
    }
}

static size_t string_length(const char *at)
{
    size_t length = 1;
    while (at[length] && at[length] != at[0] && !is_line_end(at[length]))
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] == at[0]);
}

kiln_token kiln_lexer_next(kiln_lexer *lexer)
{
    kiln_token token = {KILN_TOKEN_SYMBOL, skip_blanks(lexer->at, lexer->in_directive), 1};
    const char first = *token.text;
    if (lexer->in_directive && (!first || is_line_end(first))) {
        token = (kiln_token){KILN_TOKEN_DIRECTIVE_END, token.text, 0};
        lexer->in_directive = false;
    } else if (!first) {
        token = (kiln_token){KILN_TOKEN_END, token.text, 0};
    } else if (first == '#' && !lexer->in_directive) {
        const char *word = skip_blanks(token.text + 1, true);
        token = (kiln_token){KILN_TOKEN_DIRECTIVE, word, kiln_name_length(word)};
        lexer->in_directive = true;
    } else if (first == '"' || first == '\'') {
        token = (kiln_token){KILN_TOKEN_STRING, token.text, string_length(token.text)};
    } else if (kiln_is_name_char(first)) {
        token.kind = kiln_is_digit(first) ? KILN_TOKEN_NUMBER : KILN_TOKEN_NAME;
        while (kiln_is_name_char(token.text[token.length]))
            token.length++;
    }
    lexer->at = token.text + token.length;
    return token;
}

kiln_token kiln_lexer_peek(kiln_lexer lexer)
{
    return kiln_lexer_next(&lexer);
}

void kiln_lexer_skip_directive(kiln_lexer *lexer)
{
    while (lexer->in_directive)
        kiln_lexer_next(lexer);
}

kiln_token kiln_token_of_name(const char *name)
{
    return (kiln_token){KILN_TOKEN_NAME, name, strlen(name)};
}

bool kiln_token_starts_with(kiln_token token, const char *prefix)
{
    return token.length >= strlen(prefix) && memcmp(token.text, prefix, strlen(prefix)) == 0;
}

bool kiln_token_is(kiln_token token, const char *text)
{
    return token.length == strlen(text) && kiln_token_starts_with(token, text);
}

bool kiln_token_is_symbol(kiln_token token, char symbol)
{
    return token.kind == KILN_TOKEN_SYMBOL && *token.text == symbol;
}

bool kiln_token_is_among(kiln_token token, const char *words)
{
    for (const char *word = words; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (length == token.length && memcmp(word, token.text, length) == 0)
            return true;
        word += length;
    }
    return false;
}

int kiln_token_compare(kiln_token a, kiln_token b)
{
    const int order = memcmp(a.text, b.text, kiln_size_min(a.length, b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}
