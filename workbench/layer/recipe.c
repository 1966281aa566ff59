#include "workbench/layer/recipe.h"

#include "workbench/layer/books.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char text[sizeof((kiln_ledger *)NULL)->spool + 64];
} path;

void kiln_recipe_append(kiln_recipe *recipe, const void *bytes, size_t size)
{
    char *grown = realloc(recipe->bytes, recipe->size + size + 1);
    recipe->is_spoilt |= !grown;
    if (!grown)
        return;
    if (size > 0)
        memcpy(grown + recipe->size, bytes, size);
    recipe->bytes = grown;
    recipe->size += size;
    grown[recipe->size] = '\0';
}

void kiln_recipe_add(kiln_recipe *recipe, kiln_recipe_entry entry, const char *name,
                     const char *text)
{
    kiln_recipe_append(recipe, &(char){(char)entry}, 1);
    kiln_recipe_append(recipe, name ? name : "", name ? strlen(name) + 1 : 1);
    kiln_recipe_append(recipe, text ? text : "", text ? strlen(text) + 1 : 1);
}

void kiln_recipe_clear(kiln_recipe *recipe)
{
    free(recipe->bytes);
    *recipe = (kiln_recipe){0};
}

/* Under its name only once it is whole. */
static bool write_file(const kiln_recipe *recipe, const path *target)
{
    char partial[sizeof target->text + 16];
    (void)snprintf(partial, sizeof partial, "%s.%d", target->text, (int)gettid());
    FILE *file = recipe->is_spoilt ? NULL : fopen(partial, "we");
    const bool ok = file && fwrite(recipe->bytes, 1, recipe->size, file) == recipe->size;
    return file && fclose(file) == 0 && ok && rename(partial, target->text) == 0;
}

size_t kiln_recipe_hand_in(const kiln_recipe *recipe)
{
    kiln_ledger *ledger = kiln_books();
    if (!ledger || recipe->size == 0)
        return 0;
    const size_t number = ++ledger->recipes;
    path target;
    (void)snprintf(target.text, sizeof target.text, KILN_RECIPE_FILE, ledger->spool, number);
    return write_file(recipe, &target) && kiln_books_ask()
               ? ledger->answers[number % KILN_LEDGER_QUESTIONS]
               : 0;
}

static bool name_binary(const unsigned char *binary, size_t size, path *name)
{
    uint64_t hash = 0xCBF29CE484222325;
    const kiln_ledger *ledger = kiln_books();
    if (!ledger || !binary || size == 0)
        return false;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ binary[i]) * 0x100000001B3;
    (void)snprintf(name->text, sizeof name->text, "%s/binary-%" PRIx64 "-%zu", ledger->spool, hash,
                   size);
    return true;
}

void kiln_recipe_file_under(const kiln_recipe *recipe, const unsigned char *binary, size_t size)
{
    path name;
    if (recipe->size > 0 && name_binary(binary, size, &name))
        write_file(recipe, &name);
}

kiln_recipe kiln_recipe_look_up(const unsigned char *binary, size_t size)
{
    kiln_recipe recipe = {0};
    path name;
    FILE *file = name_binary(binary, size, &name) ? fopen(name.text, "re") : NULL;
    char block[4096];
    for (size_t length; file && (length = fread(block, 1, sizeof block, file)) > 0;)
        kiln_recipe_append(&recipe, block, length);
    if (file)
        (void)fclose(file);
    return recipe;
}
