#include "source/macro_table.h"

#include "source/condition.h"
#include "source/definitions.h"
#include "source/expansion.h"
#include "source/name_list.h"

typedef struct kiln_macro {
    kiln_token name;
    const char *text;
    const struct kiln_macro *older;
} kiln_macro;

static size_t bucket_of(kiln_token name)
{
    size_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = 31 * hash + (unsigned char)name.text[i];
    return hash % KILN_MACRO_BUCKETS;
}

void kiln_macro_table_put(kiln_macro_table *table, kiln_token name, const char *text)
{
    kiln_macro *macro = kiln_pool_alloc(table->pool, 1, sizeof *macro);
    if (!macro)
        return;
    *macro = (kiln_macro){name, text, table->buckets[bucket_of(name)]};
    table->buckets[bucket_of(name)] = macro;
}

void kiln_macro_table_put_options(kiln_macro_table *table, const char *options)
{
    const kiln_definitions given =
        kiln_definitions_gather(table->pool, &(kiln_links){0}, NULL, 0, options);
    for (size_t i = 0; i < given.count; i++)
        kiln_macro_table_put(table, given.items[i].name, given.items[i].text);
}

static const char *look_up(void *table, kiln_token name, bool is_called)
{
    (void)is_called;
    const kiln_macro *macro = ((const kiln_macro_table *)table)->buckets[bucket_of(name)];
    while (macro && kiln_token_compare(macro->name, name) != 0)
        macro = macro->older;
    return macro ? macro->text : NULL;
}

bool kiln_macro_table_has(const kiln_macro_table *table, kiln_token name)
{
    return look_up((void *)table, name, false) != NULL;
}

bool kiln_macro_table_ask(kiln_macro_table *table, kiln_token name)
{
    const bool found = kiln_macro_table_has(table, name);
    if (!found && table->open && name.kind == KILN_TOKEN_NAME)
        kiln_name_list_add(table->pool, &table->open, name);
    return found;
}

const kiln_word *kiln_macro_table_expand(kiln_macro_table *table, kiln_pool *scratch,
                                         const kiln_word *words)
{
    return kiln_expand_words(scratch, words, look_up, table, &table->work);
}

static void settle_defined(kiln_macro_table *table, kiln_word *words)
{
    for (kiln_word *at = words; at && at->next; at = at->next) {
        if (!kiln_word_is(at, "defined"))
            continue;
        kiln_word *name = kiln_word_is(at->next, "(") ? at->next->next : at->next;
        if (!name)
            return;
        at->token = (kiln_token){KILN_TOKEN_NUMBER,
                                 kiln_macro_table_ask(table, name->token) ? "1" : "0", 1};
        at->next = name != at->next && name->next ? name->next->next : name->next;
    }
}

bool kiln_macro_table_test(kiln_macro_table *table, const char *condition)
{
    kiln_pool scratch = {0};
    kiln_words made = {.pool = &scratch};
    kiln_word *words = kiln_words_split(&made, condition);
    settle_defined(table, words);
    const kiln_word *expanded = kiln_macro_table_expand(table, &scratch, words);
    for (const kiln_word *at = expanded; at; at = at->next)
        if (!kiln_token_is_among(at->token, "true false"))
            kiln_macro_table_ask(table, at->token);
    const bool holds = kiln_condition_holds(kiln_words_spell(&made, expanded, NULL));
    kiln_pool_clear(&scratch);
    return holds && !made.failed;
}
