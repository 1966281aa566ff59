#include "source/preprocess.h"

#include "base/bounds.h"
#include "source/macro_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t most_work = 2 * KILN_MIB; /* tokens */

typedef struct {
    const kiln_source *source;
    FILE *out;
    const kiln_preprocess_watcher *watcher; /* in place of `out` */
    kiln_macro_table macros;
    bool is_read[KILN_MAX_HEADERS + 1]; /* each file is read once, as if it had a guard */
} preprocessor;

/* Where a file's reader stands among its #if blocks. */
typedef struct {
    size_t file;
    size_t skipped;  /* blocks that are open, from the one that is left out inwards */
    bool may_resume; /* no branch of that one has been taken */
} conditions;

static void read_file(preprocessor *self, size_t file);

static bool evaluate(preprocessor *self, kiln_token word, kiln_lexer rest)
{
    if (kiln_token_is_among(word, "if elif"))
        return kiln_macro_table_test(&self->macros, rest.at);
    return kiln_token_is(word, "else") ||
           kiln_macro_table_ask(&self->macros, kiln_lexer_peek(rest)) ==
               kiln_token_is(word, "ifdef");
}

static bool holds(preprocessor *self, size_t file, kiln_token word, kiln_lexer rest)
{
    self->macros.open = self->watcher ? "" : NULL;
    const bool value = evaluate(self, word, rest);
    if (self->watcher)
        self->watcher->tries(self->watcher->user_data, file, word, value, self->macros.open);
    return value;
}

static void follow_condition(preprocessor *self, kiln_token word, kiln_lexer rest, conditions *open)
{
    if (kiln_token_is_among(word, "if ifdef ifndef")) {
        open->may_resume |= open->skipped == 0;
        open->skipped += open->skipped > 0 || !holds(self, open->file, word, rest);
    } else if (kiln_token_is(word, "endif")) {
        open->skipped -= open->skipped > 0;
    } else if (kiln_token_is_among(word, "elif else") && open->skipped == 0) {
        *open = (conditions){open->file, 1, false};
    } else if (kiln_token_is_among(word, "elif else") && open->skipped == 1 && open->may_resume) {
        open->skipped = !holds(self, open->file, word, rest);
    }
}

/* Of a computed name, that is the first header that it may come to. */
static void include(preprocessor *self, size_t file, kiln_token word)
{
    const kiln_links *links = &self->source->links;
    const size_t offset = (size_t)(word.text - self->source->files[file].text);
    self->macros.work += links->count / 16;
    for (const kiln_link *link = links->items; link < links->items + links->count; link++)
        if (link->file == file && link->offset == offset && link->choice_count > 0)
            read_file(self, link->choices[0].header);
}

static void obey(preprocessor *self, size_t file, kiln_token word, kiln_lexer rest)
{
    const kiln_token name = kiln_lexer_next(&rest);
    if (kiln_token_is_among(word, "define undef"))
        kiln_macro_table_put(&self->macros, name, kiln_token_is(word, "define") ? rest.at : NULL);
    else if (kiln_token_is_among(word, "include include_next import"))
        include(self, file, word);
}

/* A macro's name, with any brackets that follow it. */
static const kiln_word *read_use(kiln_words *made, kiln_token name, kiln_lexer *lexer)
{
    kiln_phrase use = {0};
    kiln_words_append(made, &use, (kiln_word){.token = name});
    for (size_t depth = 0; !made->failed;) {
        const kiln_token token = kiln_lexer_peek(*lexer);
        if (token.kind == KILN_TOKEN_END || token.kind == KILN_TOKEN_DIRECTIVE ||
            (depth == 0 && !kiln_token_is_symbol(token, '(')))
            break;
        depth = depth + kiln_token_is_symbol(token, '(') - kiln_token_is_symbol(token, ')');
        kiln_words_append(made, &use, (kiln_word){.token = kiln_lexer_next(lexer)});
    }
    return use.first;
}

static void write_token(preprocessor *self, kiln_token token)
{
    if (!kiln_token_starts_with(token, "#"))
        (void)fprintf(self->out, "%.*s\n", (int)token.length, token.text);
}

static void expand(preprocessor *self, kiln_token name, kiln_lexer *lexer)
{
    kiln_pool scratch = {0};
    const kiln_word *use = read_use(&(kiln_words){.pool = &scratch}, name, lexer);
    for (const kiln_word *at = kiln_macro_table_expand(&self->macros, &scratch, use); at;
         at = at->next)
        write_token(self, at->token);
    kiln_pool_clear(&scratch);
}

static void read_file(preprocessor *self, size_t file)
{
    if (self->is_read[file])
        return;
    self->is_read[file] = true;
    kiln_lexer lexer = {.at = self->source->files[file].text};
    conditions open = {.file = file};
    if (self->watcher)
        self->watcher->reads(self->watcher->user_data, file);
    for (kiln_token token; self->macros.work++ < most_work &&
                           (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        if (token.kind == KILN_TOKEN_DIRECTIVE) {
            follow_condition(self, token, lexer, &open);
            if (!open.skipped)
                obey(self, file, token, lexer);
            kiln_lexer_skip_directive(&lexer);
        } else if (self->watcher) {
            self->macros.work--; /* the source's own length bounds these */
        } else if (!open.skipped && kiln_macro_table_has(&self->macros, token)) {
            expand(self, token, &lexer);
        } else if (!open.skipped) {
            write_token(self, token);
        }
    }
}

static void read_source(preprocessor *self)
{
    const kiln_source *source = self->source;
    kiln_macro_table_put_options(&self->macros, source->predefined ? source->predefined : "");
    kiln_macro_table_put_options(&self->macros, source->options ? source->options : "");
    for (size_t file = 1; file <= source->prelude_count; file++)
        read_file(self, file);
    read_file(self, 0);
}

void kiln_preprocess_watch(kiln_pool *pool, const kiln_source *source,
                           const kiln_preprocess_watcher *watcher)
{
    read_source(&(preprocessor){source, .watcher = watcher, .macros.pool = pool});
}

static const char *write_text(kiln_pool *pool, const kiln_source *source)
{
    char *text = NULL;
    size_t size = 0;
    preprocessor self = {source, open_memstream(&text, &size), .macros.pool = pool};
    if (self.out) {
        read_source(&self);
        (void)fclose(self.out);
    }
    pool->exhausted |= !text;
    const char *kept = kiln_pool_string(pool, text ? text : "");
    free(text);
    return kept;
}

kiln_tokens kiln_preprocess(kiln_pool *pool, const kiln_source *source)
{
    kiln_tokens tokens = {0};
    kiln_lexer lexer = {.at = write_text(pool, source)};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;)
        KILN_APPEND(pool, tokens.items, tokens.count, token);
    return tokens;
}

size_t kiln_tokens_partner(const kiln_tokens *tokens, size_t at)
{
    const size_t step = kiln_tokens_have(tokens, at, "( [ {") ? 1 : SIZE_MAX;
    for (long depth = 0; at < tokens->count; at += step)
        if ((depth +=
             kiln_tokens_have(tokens, at, "( [ {") - kiln_tokens_have(tokens, at, ") ] }")) == 0)
            return at;
    return tokens->count;
}
