#include "model/undefined.h"

#include "base/size.h"
#include "model/token.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    DECLARED = 1,
    DEFINED = 2,
    CALLED = 4,
} role;

/* A name in front of a parenthesis. */
typedef struct {
    kiln_token name;
    size_t file;
    role role;
} mention;

typedef struct {
    kiln_pool *pool;
    mention *items;
    size_t count;
} mentions;

static void read_mentions(mentions *all, const kiln_source *source, size_t file)
{
    kiln_lexer lexer = {.at = source->files[file].text};
    mention head = {0}; /* of the declaration so far */
    size_t depth = 0;
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        const mention call = {token, file, CALLED};
        const bool opens = token.kind == KILN_TOKEN_NAME &&
                           !kiln_token_is(token, "__attribute__") &&
                           kiln_token_is_symbol(kiln_lexer_peek(lexer), '(');
        if (opens && (depth > 0 || lexer.in_directive))
            KILN_APPEND(all->pool, all->items, all->count, call);
        else if (opens)
            head = call;
        if (lexer.in_directive)
            continue;
        if (depth == 0 && head.name.text && kiln_token_is_among(token, "; {")) {
            head.role = kiln_token_is_symbol(token, ';') ? DECLARED : DEFINED;
            KILN_APPEND(all->pool, all->items, all->count, head);
            head = (mention){0};
        }
        depth += kiln_token_is_among(token, "( {");
        depth -= depth > 0 && kiln_token_is_among(token, ") }");
    }
}

/* By name, and declarations first. */
static int compare_mentions(const void *a, const void *b)
{
    const mention *first = a;
    const mention *second = b;
    const int order = kiln_token_compare(first->name, second->name);
    return order ? order : (int)first->role - (int)second->role;
}

static bool is_named_in(kiln_pool *pool, const char *log, kiln_token name)
{
    const char *word = kiln_pool_text(pool, name.text, name.length);
    for (const char *at = log; *word && (at = strstr(at, word)); at++)
        if ((at == log || !kiln_is_name_char(at[-1])) && !kiln_is_name_char(at[name.length]))
            return true;
    return false;
}

static kiln_diagnostic place_of(kiln_pool *pool, const kiln_source *source, const mention *found)
{
    const kiln_source_file *file = &source->files[found->file];
    kiln_diagnostic place = {kiln_pool_string(pool, file->path), 1, 1, KILN_SEVERITY_ERROR,
                             kiln_pool_text(pool, found->name.text, found->name.length)};
    for (const char *at = file->text; at < found->name.text; at++) {
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + 1;
    }
    return place;
}

bool kiln_find_undefined(kiln_pool *pool, const kiln_source *source, const char *log,
                         kiln_diagnostic *found)
{
    kiln_pool scratch = {0};
    mentions all = {.pool = &scratch};
    for (size_t i = 0; i < source->file_count; i++)
        read_mentions(&all, source, i);
    if (all.items)
        qsort(all.items, all.count, sizeof *all.items, compare_mentions);
    const mention *best = NULL;
    int best_evidence = 0;
    for (size_t i = 0, next = 0; all.items && i < all.count; i = next) {
        unsigned roles = 0;
        while (next < all.count && kiln_token_compare(all.items[i].name, all.items[next].name) == 0)
            roles |= all.items[next++].role;
        const int evidence =
            (roles & DECLARED) && (roles & CALLED)
                ? 2 * is_named_in(&scratch, log, all.items[i].name) + !(roles & DEFINED)
                : 0;
        best = evidence > best_evidence ? &all.items[i] : best;
        best_evidence = evidence > best_evidence ? evidence : best_evidence;
    }
    if (best)
        *found = place_of(pool, source, best);
    kiln_pool_clear(&scratch);
    return best != NULL;
}
