#include "source/condition.h"

#include "base/bounds.h"
#include "base/text.h"
#include "source/token.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST = 64,
};

typedef struct {
    const char *at;
    size_t depth;
} parser;

/* Those of two characters come first. */
static const struct {
    char text[3];
    int rank;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7},
                 {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},
                 {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static bool take(parser *self, char symbol)
{
    self->at = kiln_skip_spaces(self->at);
    const bool found = *self->at == symbol;
    self->at += found;
    return found;
}

static int64_t read_expression(parser *self, int least_rank);

static int64_t read_operand(parser *self)
{
    if (take(self, '(')) {
        const int64_t value = read_expression(self, 0);
        return take(self, ')') ? value : 0;
    }
    const char sign = *self->at;
    if (sign && strchr("!~-+", sign) && take(self, sign)) {
        const uint64_t value = (uint64_t)read_expression(self, INT8_MAX);
        return (int64_t)(sign == '!'   ? !value
                         : sign == '~' ? ~value
                         : sign == '-' ? -value
                                       : value);
    }
    kiln_lexer lexer = {.at = self->at};
    const kiln_token token = kiln_lexer_next(&lexer);
    self->at = lexer.at;
    if (token.kind == KILN_TOKEN_NUMBER)
        return (int64_t)strtoull(token.text, NULL, 0);
    return kiln_token_is(token, "true");
}

static int64_t apply(const char *symbol, int64_t left, int64_t right)
{
    const uint64_t a = (uint64_t)left, b = (uint64_t)right;
    const bool doubled = symbol[1] == symbol[0], or_equal = symbol[1] == '=' && a == b;
    switch (*symbol) {
    case '|': return doubled ? a || b : (int64_t)(a | b);
    case '&': return doubled ? a && b : (int64_t)(a & b);
    case '^': return (int64_t)(a ^ b);
    case '=': return a == b;
    case '!': return a != b;
    case '<': return doubled ? (int64_t)(a << b % 64) : left < right || or_equal;
    case '>': return doubled ? left >> b % 64 : left > right || or_equal;
    case '+': return (int64_t)(a + b);
    case '-': return (int64_t)(a - b);
    case '*': return (int64_t)(a * b);
    case '/': return right == 0 ? 0 : right == -1 ? (int64_t)-a : left / right;
    default: return right == 0 || right == -1 ? 0 : left % right;
    }
}

static size_t find_operator(parser *self)
{
    self->at = kiln_skip_spaces(self->at);
    size_t i = 0;
    while (i < KILN_LENGTH(operators) &&
           strncmp(self->at, operators[i].text, strlen(operators[i].text)) != 0)
        i++;
    return i;
}

static int64_t read_expression(parser *self, int least_rank)
{
    self->at = ++self->depth > DEEPEST ? "" : self->at;
    int64_t value = read_operand(self);
    for (size_t i;
         (i = find_operator(self)) < KILN_LENGTH(operators) && operators[i].rank >= least_rank;) {
        self->at += strlen(operators[i].text);
        value = apply(operators[i].text, value, read_expression(self, operators[i].rank + 1));
    }
    if (least_rank == 0 && take(self, '?')) {
        const int64_t chosen = read_expression(self, 0);
        const int64_t other = take(self, ':') ? read_expression(self, 0) : 0;
        value = value ? chosen : other;
    }
    self->depth--;
    return value;
}

bool kiln_condition_holds(const char *text)
{
    return read_expression(&(parser){text, 0}, 0) != 0;
}
