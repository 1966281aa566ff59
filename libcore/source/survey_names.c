/* One file's branches and names. Its types may be the very thing that is missing, so a declaration
 * is known by its shape alone. */
#include "source/survey.h"

enum {
    MOST_PARAMETER_TOKENS = 128,
    DEEPEST_RESTORED = 32,
};

typedef struct {
    kiln_token before;
    size_t braces;
    size_t parentheses;
    size_t function;    /* 1 + the last mention, outside all brackets, before a parenthesis */
    size_t list_depth;  /* 1 + the parentheses around the statement's declaration; else 0 */
    bool past_its_type; /* the statement has more than names and stars */
    bool says_kernel;
} position;

typedef struct {
    kiln_survey *survey;
    kiln_lexer lexer;
    size_t branch;
    size_t depth;
    position at_if[DEEPEST_RESTORED]; /* each branch may open the same bracket */
} reader;

static void add_mention(reader *self, kiln_token name, kiln_mention_role role)
{
    const kiln_mention added = {name, self->branch, role};
    KILN_APPEND(self->survey->pool, self->survey->mentions, self->survey->mention_count, added);
}

static bool is_declared(const position *at, kiln_token next)
{
    if (!kiln_token_is_among(next, "= ; , [ ) __attribute__"))
        return false;
    if (at->before.kind == KILN_TOKEN_NAME)
        return !kiln_token_is_among(at->before, "return else case do goto sizeof const volatile "
                                                "global __global local __local struct");
    if (kiln_token_is_symbol(at->before, ','))
        return at->list_depth == at->parentheses + 1;
    return kiln_token_is_symbol(at->before, '*')
               ? !at->past_its_type && !kiln_token_is_symbol(next, ')')
               : kiln_token_is_symbol(at->before, '}') && kiln_token_is_symbol(next, ';');
}

static kiln_mention_role role_of(position *at, kiln_token next)
{
    const bool outside = at->braces == 0 && at->parentheses == 0;
    if (kiln_token_is_symbol(next, '('))
        return outside && at->says_kernel && kiln_token_is_among(at->before, "void )")
                   ? KILN_ROLE_KERNEL
                   : KILN_ROLE_CALL;
    if (is_declared(at, next)) {
        at->list_depth = at->braces > 0 || outside ? at->parentheses + 1 : 0;
        return outside ? KILN_ROLE_GLOBAL : KILN_ROLE_LOCAL;
    }
    return kiln_token_is_among(at->before, "( ,") && kiln_token_is_among(next, ", )")
               ? KILN_ROLE_ARGUMENT
               : KILN_ROLE_USE;
}

static void end_statement(reader *self, position *at, char symbol)
{
    kiln_mention *function = at->function && at->function <= self->survey->mention_count
                                 ? &self->survey->mentions[at->function - 1]
                                 : NULL;
    if (function && function->role == KILN_ROLE_CALL)
        function->role = symbol == '{' ? KILN_ROLE_GLOBAL : KILN_ROLE_PROTOTYPE;
    *at = (position){.braces = at->braces + (symbol == '{') - (symbol == '}' && at->braces > 0),
                     .parentheses = symbol == ';' && at->braces > 0 ? at->parentheses : 0};
}

static void read_token(reader *self, position *at, kiln_token token)
{
    if (kiln_token_is_among(token, "; { }")) {
        end_statement(self, at, *token.text);
    } else if (token.kind != KILN_TOKEN_NAME) {
        at->past_its_type |= !kiln_token_is_symbol(token, '*');
        at->parentheses += kiln_token_is_symbol(token, '(');
        at->parentheses -= kiln_token_is_symbol(token, ')') && at->parentheses > 0;
    } else if (!kiln_token_is(token, "__attribute__")) {
        const kiln_token next = kiln_lexer_peek(self->lexer);
        const bool is_pasted =
            kiln_token_is_symbol(at->before, '#') || kiln_token_is_symbol(next, '#');
        const kiln_mention_role role = is_pasted ? KILN_ROLE_STEM : role_of(at, next);
        add_mention(self, token, role);
        at->says_kernel |= kiln_token_is_among(token, "kernel __kernel");
        at->past_its_type |= kiln_token_is(token, "return");
        if (role == KILN_ROLE_CALL && at->braces == 0 && at->parentheses == 0 &&
            (at->before.kind == KILN_TOKEN_NAME || kiln_token_is_among(at->before, "* )")))
            at->function = self->survey->mention_count;
    }
    at->before = token;
}

static bool is_parameter(kiln_lexer list, kiln_token name)
{
    for (size_t seen = 0; list.in_directive && seen < MOST_PARAMETER_TOKENS; seen++) {
        const kiln_token token = kiln_lexer_next(&list);
        if (kiln_token_is_symbol(token, ')') || kiln_token_compare(token, name) == 0)
            return token.kind == KILN_TOKEN_NAME;
    }
    return false;
}

static void read_definition(reader *self)
{
    if (kiln_lexer_peek(self->lexer).kind != KILN_TOKEN_NAME)
        return;
    add_mention(self, kiln_lexer_next(&self->lexer), KILN_ROLE_MACRO);
    const kiln_lexer parameters = {self->lexer.at, .in_directive = *self->lexer.at == '('};
    position at = {.braces = 1, .past_its_type = true};
    while (self->lexer.in_directive) {
        const kiln_token token = kiln_lexer_next(&self->lexer);
        if (token.kind == KILN_TOKEN_NAME && is_parameter(parameters, token))
            at.before = token;
        else
            read_token(self, &at, token);
    }
}

static void open_branch(reader *self, position *at, kiln_token word, bool is_first)
{
    kiln_survey *survey = self->survey;
    const kiln_branch *current = &survey->branches[self->branch];
    const kiln_branch added = {current->file, word, is_first ? self->branch : current->parent,
                               is_first ? survey->branch_count : current->head, .open = ""};
    KILN_APPEND(survey->pool, survey->branches, survey->branch_count, added);
    self->branch = survey->branch_count - 1;
    self->depth += is_first;
    if (self->depth <= DEEPEST_RESTORED && is_first)
        self->at_if[self->depth - 1] = *at;
    else if (self->depth <= DEEPEST_RESTORED)
        *at = self->at_if[self->depth - 1];
}

static void read_directive(reader *self, position *at, kiln_token word)
{
    const bool opens = kiln_token_is_among(word, "if ifdef ifndef");
    if (opens || (self->depth > 0 && kiln_token_is_among(word, "elif else"))) {
        open_branch(self, at, word, opens);
    } else if (self->depth > 0 && kiln_token_is(word, "endif")) {
        self->survey->branches[self->branch].end = word.text;
        self->branch = self->survey->branches[self->branch].parent;
        self->depth--;
    } else if (kiln_token_is(word, "define")) {
        read_definition(self);
    } else if (kiln_token_is(word, "error")) {
        add_mention(self, word, KILN_ROLE_ERROR);
    }
    kiln_lexer_skip_directive(&self->lexer);
}

void kiln_survey_read_file(kiln_survey *survey, size_t file)
{
    reader self = {survey, {.at = survey->files[file].text}, .branch = file};
    position at = {0};
    for (kiln_token token; (token = kiln_lexer_next(&self.lexer)).kind != KILN_TOKEN_END;)
        if (token.kind == KILN_TOKEN_DIRECTIVE)
            read_directive(&self, &at, token);
        else
            read_token(&self, &at, token);
}
