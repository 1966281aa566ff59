#include "source/definitions.h"

#include <stdlib.h>
#include <string.h>

static kiln_token name_at(const char *text)
{
    return (kiln_token){KILN_TOKEN_NAME, text, kiln_name_length(text)};
}

static void add_definition(kiln_definitions *self, const char *text, kiln_link *link)
{
    const kiln_definition added = {name_at(text), text + kiln_name_length(text), link, 0};
    for (size_t i = 0; !link && i < self->count; i++)
        if (kiln_token_compare(self->items[i].name, added.name) == 0) {
            self->items[i] = added; /* the last -D counts */
            return;
        }
    KILN_APPEND(self->pool, self->items, self->count, added);
}

static void add_options(kiln_definitions *self, const char *options)
{
    for (const char *at = options; (at = strstr(at, " -D ")); at++) {
        const int name = (int)strcspn(at + 4, "=");
        const char *value = at + 5 + name;
        add_definition(
            self,
            kiln_pool_print(self->pool, "%.*s %.*s", name, at + 4, (int)strcspn(value, " "), value),
            NULL);
    }
}

static void add_pops(kiln_definitions *self, const char *text)
{
    while ((text = strstr(text, "pop_macro"))) {
        text += strlen("pop_macro");
        const kiln_definition popped = {.name = name_at(text + strspn(text, " \t(\\\""))};
        KILN_APPEND(self->pool, self->items, self->count, popped);
    }
}

static int rank(const kiln_definition *item)
{
    return (item->text != NULL) + (item->link != NULL);
}

static int compare_definitions(const void *a, const void *b)
{
    const kiln_definition *first = a, *second = b;
    const int order = kiln_token_compare(first->name, second->name);
    if (order != 0 || !first->link || !second->link)
        return order ? order : rank(first) - rank(second);
    return strcmp(first->text, second->text);
}

static void sort_and_number(kiln_definitions *self)
{
    if (self->count > 0)
        qsort(self->items, self->count, sizeof *self->items, compare_definitions);
    for (size_t i = 0; i < self->count; i++) {
        kiln_definition *item = &self->items[i];
        const bool follows = i > 0 && kiln_token_compare(item[-1].name, item->name) == 0;
        if (item->link)
            item->number =
                follows ? item[-1].number + (compare_definitions(item - 1, item) != 0) : 1;
    }
}

kiln_definitions kiln_definitions_gather(kiln_pool *pool, kiln_links *links,
                                         const kiln_source_file *files, size_t file_count,
                                         const char *options)
{
    kiln_definitions all = {.pool = pool};
    add_options(&all, options);
    for (size_t i = 0; i < links->count; i++)
        if (links->items[i].kind == KILN_LINK_DEFINE)
            add_definition(&all, links->items[i].operand, &links->items[i]);
    for (size_t i = 0; i < file_count; i++)
        add_pops(&all, files[i].text);
    sort_and_number(&all);
    return all;
}

static size_t count_before(const kiln_definitions *all, kiln_token name)
{
    size_t first = 0;
    for (size_t last = all->count; first < last;) {
        const size_t middle = (first + last) / 2;
        if (kiln_token_compare(all->items[middle].name, name) < 0)
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

kiln_definitions kiln_definitions_use(const kiln_definitions *all, kiln_token name)
{
    const size_t first = count_before(all, name);
    size_t end = first;
    for (; end < all->count && kiln_token_compare(all->items[end].name, name) == 0; end++)
        if (all->items[end].link)
            all->items[end].link->number = all->items[end].number;
    return (kiln_definitions){all->pool, end > first ? &all->items[first] : NULL, end - first};
}
