#include "model/macros.h"

#include "base/bounds.h"
#include "model/expansion.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMES = 64, /* in one expansion */
    MOST_TRIES = 4096,
    MOST_WORK = 16000000,
};

typedef struct {
    kiln_token name;
    const char *text; /* after the name; NULL for a pop_macro, which no marker follows */
    kiln_link *link;  /* NULL for -D */
    size_t number;
} definition;

/* What one expansion assumes of a name. */
typedef struct {
    kiln_token name;
    const definition *chosen; /* `end` when it is no macro */
    const definition *end;
    bool must_be_macro;
} assumption;

typedef struct {
    kiln_pool pool;
    definition *definitions; /* sorted */
    size_t definition_count;
    assumption assumptions[MOST_NAMES];
    size_t assumption_count;
    const char *own_name; /* for __FILE__ */
    bool gave_up;
    size_t *work;
} search;

static kiln_token name_at(const char *text)
{
    return (kiln_token){KILN_TOKEN_NAME, text, kiln_name_length(text)};
}

static void add_definition(search *self, const char *text, kiln_link *link)
{
    const definition added = {name_at(text), text + kiln_name_length(text), link, 0};
    for (size_t i = 0; !link && i < self->definition_count; i++)
        if (kiln_token_compare(self->definitions[i].name, added.name) == 0) {
            self->definitions[i] = added; /* the last -D counts */
            return;
        }
    KILN_APPEND(&self->pool, self->definitions, self->definition_count, added);
}

static void add_options(search *self, const char *options)
{
    for (const char *at = options; (at = strstr(at, " -D ")); at++) {
        const int name = (int)strcspn(at + 4, "=");
        const char *value = at + 5 + name;
        add_definition(self,
                       kiln_pool_print(&self->pool, "%.*s %.*s", name, at + 4,
                                       (int)strcspn(value, " "), value),
                       NULL);
    }
}

static void add_pops(search *self, const char *text)
{
    while ((text = strstr(text, "pop_macro"))) {
        text += strlen("pop_macro");
        const definition popped = {.name = name_at(text + strspn(text, " \t(\\\""))};
        KILN_APPEND(&self->pool, self->definitions, self->definition_count, popped);
    }
}

static int rank(const definition *item)
{
    return (item->text != NULL) + (item->link != NULL);
}

static int compare_definitions(const void *a, const void *b)
{
    const definition *first = a, *second = b;
    const int order = kiln_token_compare(first->name, second->name);
    if (order != 0 || !first->link || !second->link)
        return order ? order : rank(first) - rank(second);
    return strcmp(first->text, second->text);
}

static void gather_definitions(search *self, kiln_links *links, const kiln_source_file *files,
                               size_t file_count, const char *options)
{
    add_options(self, options);
    for (size_t i = 0; i < links->count; i++)
        if (links->items[i].kind == KILN_LINK_DEFINE)
            add_definition(self, links->items[i].operand, &links->items[i]);
    for (size_t i = 0; i < file_count; i++)
        add_pops(self, files[i].text);
}

/* Definitions that read the same share a number. */
static void sort_definitions(search *self)
{
    if (self->definition_count > 0)
        qsort(self->definitions, self->definition_count, sizeof(definition), compare_definitions);
    for (size_t i = 0; i < self->definition_count; i++) {
        definition *item = &self->definitions[i];
        const bool follows = i > 0 && kiln_token_compare(item[-1].name, item->name) == 0;
        if (item->link)
            item->number =
                follows ? item[-1].number + (compare_definitions(item - 1, item) != 0) : 1;
    }
    *self->work += self->definition_count;
}

static assumption first_assumption(search *self, kiln_token name, bool is_called)
{
    size_t first = 0;
    for (size_t last = self->definition_count; first < last;) {
        const size_t middle = (first + last) / 2;
        if (kiln_token_compare(self->definitions[middle].name, name) < 0)
            first = middle + 1;
        else
            last = middle;
    }
    size_t end = first;
    for (;
         end < self->definition_count && kiln_token_compare(self->definitions[end].name, name) == 0;
         end++)
        if (self->definitions[end].link)
            self->definitions[end].link->number = self->definitions[end].number;
    *self->work += end - first;
    return end == first
               ? (assumption){.name = name}
               : (assumption){name, &self->definitions[first], &self->definitions[end], is_called};
}

static const char *look_up(void *user_data, kiln_token name, bool is_called)
{
    search *self = user_data;
    if (kiln_token_is(name, "__FILE__"))
        return self->own_name;
    size_t i = 0;
    while (i < self->assumption_count && kiln_token_compare(self->assumptions[i].name, name) != 0)
        i++;
    self->gave_up |= i == MOST_NAMES;
    if (self->gave_up)
        return NULL;
    if (i == self->assumption_count) {
        name.text = kiln_pool_text(&self->pool, name.text, name.length); /* it may be pasted */
        name.length = strlen(name.text);
        self->assumptions[self->assumption_count++] = first_assumption(self, name, is_called);
    }
    const assumption *assumed = &self->assumptions[i];
    if (assumed->chosen == assumed->end)
        return NULL;
    self->gave_up |= !assumed->chosen->text;
    *self->work += assumed->chosen->text ? strlen(assumed->chosen->text) / 16 : 0;
    return assumed->chosen->text;
}

/* Changes the latest assumption that has another way left, and forgets those that came of it. */
static bool assume_next(search *self)
{
    for (; self->assumption_count > 0; self->assumption_count--) {
        assumption *last = &self->assumptions[self->assumption_count - 1];
        if (last->chosen == last->end || !last->chosen->text)
            continue;
        const size_t number = last->chosen->number;
        while (last->chosen != last->end && last->chosen->number == number)
            last->chosen++;
        if (last->chosen != last->end || !last->must_be_macro)
            return true;
    }
    return false;
}

static const char *write_condition(kiln_pool *pool, const search *self)
{
    const char *condition = "";
    for (size_t i = 0; i < self->assumption_count; i++) {
        const assumption *assumed = &self->assumptions[i];
        const bool is_macro = assumed->chosen != assumed->end;
        condition = kiln_pool_print(pool, "%s%s%sdefined(%s)", condition, i ? " && " : "",
                                    is_macro ? "" : "!", assumed->name.text);
        if (is_macro)
            condition = kiln_pool_print(pool, "%s && " KILN_MARKER_PREFIX "%s == %zu", condition,
                                        assumed->name.text, assumed->chosen->number);
    }
    return *condition ? condition : "1";
}

static void try_assumptions(kiln_pool *pool, search *self, kiln_link *link)
{
    kiln_pool scratch = {0};
    kiln_link_choice choice = {0};
    self->gave_up = false;
    if (kiln_expand_header_name(&scratch, link->operand, look_up, self, &choice, self->work) &&
        !self->gave_up) {
        choice.name = kiln_pool_string(pool, choice.name);
        choice.condition = kiln_pool_string(pool, write_condition(&scratch, self));
        KILN_APPEND(pool, link->choices, link->choice_count, choice);
        *self->work += (strlen(choice.condition) + strlen(choice.name)) / 8;
    }
    pool->exhausted |= scratch.exhausted;
    kiln_pool_clear(&scratch);
}

static void compute_link(kiln_pool *pool, search *self, kiln_link *link, const char *path)
{
    self->own_name = kiln_pool_print(&self->pool, " \"%s\"", kiln_base_name(path));
    self->assumption_count = 0;
    link->choices = NULL;
    link->choice_count = 0;
    for (size_t tries = 0;
         tries < MOST_TRIES && *self->work < MOST_WORK && link->choice_count < KILN_MAX_HEADERS;
         tries++) {
        try_assumptions(pool, self, link);
        if (!assume_next(self))
            return;
    }
}

void kiln_macros_compute_names(kiln_pool *pool, kiln_links *links, const kiln_source_file *files,
                               size_t file_count, const char *options, size_t *work)
{
    search self = {.work = work};
    bool gathered = false;
    for (size_t i = 0; i < links->count; i++) {
        kiln_link *link = &links->items[i];
        if (!link->computed)
            continue;
        if (!gathered) {
            gather_definitions(&self, links, files, file_count, options);
            sort_definitions(&self);
        }
        gathered = true;
        compute_link(pool, &self, link, files[link->file].path);
    }
    pool->exhausted |= self.pool.exhausted;
    kiln_pool_clear(&self.pool);
}
