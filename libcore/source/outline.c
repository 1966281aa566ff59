#include "source/outline.h"

#include "base/bounds.h"
#include "base/size.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_CAST = 12,   /* tokens */
    DEEPEST_INDEX = 256, /* tokens inside one pair of brackets; keeps nested ones linear */
};

/* A function or a macro. */
typedef struct {
    kiln_token name;
    kiln_lexer parameters; /* just inside the parenthesis; `at` is NULL for a macro */
    kiln_lexer body;
    const char *end;
    bool visited;
} definition;

struct kiln_outline {
    kiln_pool *pool;
    const kiln_source *source;
    definition *definitions; /* sorted by name */
    size_t definition_count;
    size_t *queue;
};

static void read_directive(kiln_outline *outline, kiln_token word, kiln_lexer *lexer)
{
    definition macro = {0};
    if (kiln_token_is(word, "define")) {
        macro.name = kiln_lexer_next(lexer);
        macro.body = *lexer;
    }
    kiln_lexer_skip_directive(lexer);
    macro.end = lexer->at;
    if (macro.name.kind == KILN_TOKEN_NAME)
        KILN_APPEND(outline->pool, outline->definitions, outline->definition_count, macro);
}

static void find_definitions(kiln_outline *outline, const char *text)
{
    kiln_lexer lexer = {.at = text};
    definition function = {0};
    kiln_token previous = {.text = text};
    size_t braces = 0;
    size_t parentheses = 0;
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;
         previous = token) {
        if (token.kind == KILN_TOKEN_DIRECTIVE) {
            read_directive(outline, token, &lexer);
        } else if (kiln_token_is_symbol(token, '{') && braces++ == 0) {
            function.body = lexer;
        } else if (kiln_token_is_symbol(token, '}') && braces > 0 && --braces == 0) {
            function.end = token.text;
            if (function.parameters.at)
                KILN_APPEND(outline->pool, outline->definitions, outline->definition_count,
                            function);
            function = (definition){0};
        } else if (braces == 0 && kiln_token_is_symbol(token, '(') && parentheses++ == 0) {
            if (previous.kind == KILN_TOKEN_NAME && !kiln_token_is(previous, "__attribute__"))
                function = (definition){.name = previous, .parameters = lexer};
        } else if (braces == 0 && kiln_token_is_symbol(token, ')') && parentheses > 0) {
            parentheses--;
        } else if (braces == 0 && kiln_token_is_symbol(token, ';')) {
            function = (definition){0};
        }
    }
}

static int compare_definitions(const void *a, const void *b)
{
    return kiln_token_compare(((const definition *)a)->name, ((const definition *)b)->name);
}

kiln_outline *kiln_outline_new(kiln_pool *pool, const kiln_source *source)
{
    kiln_outline *outline = kiln_pool_alloc(pool, 1, sizeof *outline);
    if (!outline)
        return NULL;
    *outline = (kiln_outline){.pool = pool, .source = source};
    for (size_t i = 0; i < source->file_count; i++)
        find_definitions(outline, source->files[i].text);
    if (outline->definitions)
        qsort(outline->definitions, outline->definition_count, sizeof(definition),
              compare_definitions);
    outline->queue = kiln_pool_alloc(pool, outline->definition_count, sizeof *outline->queue);
    return pool->exhausted ? NULL : outline;
}

/* The index of the first definition of `name`. #if may give it several, which follow. */
static size_t first_definition(const kiln_outline *outline, kiln_token name)
{
    size_t low = 0;
    for (size_t high = outline->definition_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (kiln_token_compare(outline->definitions[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool defines(const kiln_outline *outline, size_t index, kiln_token name)
{
    return index < outline->definition_count &&
           kiln_token_compare(outline->definitions[index].name, name) == 0;
}

static bool next_before(kiln_lexer *lexer, const char *end, kiln_token *token)
{
    *token = kiln_lexer_next(lexer);
    return token->kind != KILN_TOKEN_END && (!end || token->text < end);
}

static void enqueue(kiln_outline *outline, kiln_token name, size_t *queued)
{
    for (size_t i = first_definition(outline, name);
         defines(outline, i, name) && !outline->definitions[i].visited; i++) {
        outline->definitions[i].visited = true;
        outline->queue[(*queued)++] = i;
    }
}

static void walk_text(kiln_lexer lexer, const char *end, kiln_visitor *visit, void *user_data)
{
    kiln_place place = {.before = {{.text = ""}, {.text = ""}}};
    for (place.after = lexer; next_before(&place.after, end, &place.token);) {
        visit(&place, user_data);
        place.before[1] = place.before[0];
        place.before[0] = place.token;
    }
}

void kiln_outline_walk(kiln_outline *outline, const char *kernel, kiln_visitor *visit,
                       void *user_data)
{
    size_t queued = 0;
    if (kernel)
        enqueue(outline, kiln_token_of_name(kernel), &queued);
    for (size_t i = 0; i < queued; i++) {
        const definition *reached = &outline->definitions[outline->queue[i]];
        kiln_token token;
        for (kiln_lexer lexer = reached->body; next_before(&lexer, reached->end, &token);)
            if (token.kind == KILN_TOKEN_NAME)
                enqueue(outline, token, &queued);
        walk_text(reached->body, reached->end, visit, user_data);
    }
    for (size_t i = 0; i < queued; i++)
        outline->definitions[outline->queue[i]].visited = false;
    for (size_t i = 0; queued == 0 && i < outline->source->file_count; i++)
        walk_text((kiln_lexer){.at = outline->source->files[i].text}, NULL, visit, user_data);
}

/* Skips "[…]" and any ".x" after it. False when no index follows. */
static bool skip_element(kiln_lexer *lexer)
{
    if (!kiln_token_is_symbol(kiln_lexer_next(lexer), '['))
        return false;
    for (size_t depth = 1, seen = 0; depth > 0; seen++) {
        const kiln_token token = kiln_lexer_next(lexer);
        if (token.kind == KILN_TOKEN_END || seen == DEEPEST_INDEX)
            return false;
        depth = depth + kiln_token_is_symbol(token, '[') - kiln_token_is_symbol(token, ']');
    }
    while (kiln_token_is_symbol(kiln_lexer_peek(*lexer), '.')) {
        kiln_lexer_next(lexer);
        kiln_lexer_next(lexer);
    }
    return true;
}

/* Where the name stands that an atomic addition adds to, past any cast and "&". NULL when `token`
 * starts no such call. */
static const char *atomic_target(kiln_token token, kiln_lexer after)
{
    if (!kiln_token_is_among(token, "atomic_add atomic_inc atomic_sub atom_add atom_inc") ||
        !kiln_token_is_symbol(kiln_lexer_next(&after), '('))
        return NULL;
    for (size_t seen = 0; seen < LONGEST_CAST; seen++) {
        token = kiln_lexer_next(&after);
        const kiln_token next = kiln_lexer_peek(after);
        if (token.kind == KILN_TOKEN_NAME && next.kind != KILN_TOKEN_NAME &&
            !kiln_token_is_symbol(next, '*'))
            return token.text;
    }
    return NULL;
}

/* `before` holds the two tokens in front of the name, the nearest first. */
static kiln_use classify_use(const kiln_token before[2], kiln_lexer after)
{
    const bool dereferenced =
        kiln_token_is_symbol(before[0], '*') && !kiln_token_is_symbol(kiln_lexer_peek(after), '[');
    if (!dereferenced && !skip_element(&after))
        return KILN_USE_READ;
    const char *next = kiln_lexer_peek(after).text;
    if (next[0] == '=' && next[1] != '=')
        return KILN_USE_WRITE_ONLY;
    const bool incremented = kiln_token_is_symbol(before[1], '+') &&
                             kiln_token_is_symbol(before[0], '+') &&
                             before[0].text == before[1].text + 1;
    return incremented || (next[0] == '+' && (next[1] == '=' || next[1] == '+'))
               ? KILN_USE_ACCUMULATE
               : KILN_USE_READ;
}

kiln_use kiln_outline_use(const kiln_outline *outline, const char *kernel, const char *parameter)
{
    const kiln_token name = kiln_token_of_name(kernel);
    size_t uses[KILN_USE_ACCUMULATE + 1] = {0};
    for (size_t i = first_definition(outline, name); defines(outline, i, name); i++) {
        const definition *function = &outline->definitions[i];
        kiln_token before[2] = {name, name};
        const char *added_to = name.text; /* no token of the body */
        kiln_token token;
        for (kiln_lexer lexer = function->body; next_before(&lexer, function->end, &token);) {
            if (kiln_token_is(token, parameter) && !kiln_token_is_symbol(before[0], '.'))
                uses[token.text == added_to ? KILN_USE_ACCUMULATE : classify_use(before, lexer)]++;
            const char *target = atomic_target(token, lexer);
            added_to = target ? target : added_to;
            before[1] = before[0];
            before[0] = token;
        }
    }
    if (uses[KILN_USE_READ] > 0)
        return KILN_USE_READ;
    return uses[KILN_USE_ACCUMULATE]   ? KILN_USE_ACCUMULATE
           : uses[KILN_USE_WRITE_ONLY] ? KILN_USE_WRITE_ONLY
                                       : KILN_USE_READ;
}

/* Looks for a call on `image`, or on any image when that is NULL. */
static bool find_pixel(kiln_lexer lexer, const char *end, const char *image, kiln_scalar *scalar)
{
    for (kiln_token token; next_before(&lexer, end, &token);) {
        if (!kiln_token_starts_with(token, "read_image") &&
            !kiln_token_starts_with(token, "write_image"))
            continue;
        kiln_lexer call = lexer;
        if (kiln_token_is_symbol(kiln_lexer_next(&call), '(') &&
            (!image || kiln_token_is(kiln_lexer_next(&call), image))) {
            const char *last = token.text + token.length - 1;
            *scalar = *last != 'i' ? KILN_FLOAT : last[-1] == 'u' ? KILN_UINT : KILN_INT;
            return true;
        }
    }
    return false;
}

kiln_scalar kiln_outline_pixel(const kiln_outline *outline, const char *kernel, const char *image)
{
    const kiln_token name = kiln_token_of_name(kernel);
    kiln_scalar scalar = KILN_FLOAT;
    for (size_t i = first_definition(outline, name); defines(outline, i, name); i++)
        if (find_pixel(outline->definitions[i].body, outline->definitions[i].end, image, &scalar))
            return scalar;
    for (size_t i = 0; i < outline->source->file_count; i++)
        if (find_pixel((kiln_lexer){.at = outline->source->files[i].text}, NULL, NULL, &scalar))
            break;
    return scalar;
}

static bool is_qualifier(kiln_token token)
{
    while (token.length > 0 && *token.text == '_') {
        token.text++;
        token.length--;
    }
    return kiln_token_is_among(token, "global local constant private const volatile restrict "
                                      "restrict__ read_only write_only read_write");
}

const char *kiln_outline_type(const kiln_outline *outline, const char *kernel,
                              const char *parameter)
{
    const size_t index = first_definition(outline, kiln_token_of_name(kernel));
    if (!defines(outline, index, kiln_token_of_name(kernel)) ||
        !outline->definitions[index].parameters.at)
        return "";
    const definition *function = &outline->definitions[index];
    char type[2 * KILN_MAX_NAME_LENGTH] = "";
    kiln_token token;
    for (kiln_lexer lexer = function->parameters; next_before(&lexer, function->body.at, &token);) {
        const size_t used = strlen(type);
        if (kiln_token_is(token, parameter))
            return kiln_pool_string(outline->pool, type);
        if (kiln_token_is_symbol(token, ','))
            type[0] = '\0';
        else if (token.kind == KILN_TOKEN_NAME && !is_qualifier(token))
            kiln_print(type + used, sizeof type - used, "%s%.*s", used ? " " : "",
                       (int)token.length, token.text);
    }
    return "";
}

bool kiln_outline_number(const kiln_outline *outline, const char *macro, double *number)
{
    const kiln_token name = kiln_token_of_name(macro);
    const size_t index = first_definition(outline, name);
    if (!defines(outline, index, name) || defines(outline, index + 1, name) ||
        outline->definitions[index].parameters.at)
        return false;
    kiln_lexer lexer = outline->definitions[index].body;
    const kiln_token value = kiln_lexer_next(&lexer);
    const bool octal = value.text[0] == '0' && kiln_is_digit(value.text[1]);
    return value.kind == KILN_TOKEN_NUMBER && !octal &&
           kiln_number_read(value.text, number) == value.text + value.length &&
           kiln_lexer_next(&lexer).kind == KILN_TOKEN_DIRECTIVE_END;
}
