#include "source/macros.h"

#include "base/bounds.h"
#include "source/definitions.h"
#include "source/expansion.h"

#include <string.h>

enum {
    MOST_NAMES = 64, /* in one expansion */
    MOST_TRIES = 4096,
    MOST_WORK = 16000000,
};

/* What one expansion assumes of a name. */
typedef struct {
    kiln_token name;
    const kiln_definition *chosen; /* `end` when it is no macro */
    const kiln_definition *end;
    bool must_be_macro;
} assumption;

typedef struct {
    kiln_pool pool;
    kiln_definitions definitions;
    assumption assumptions[MOST_NAMES];
    size_t assumption_count;
    const char *own_name; /* for __FILE__ */
    bool gave_up;
    size_t *work;
} search;

static assumption first_assumption(search *self, kiln_token name, bool is_called)
{
    const kiln_definitions own = kiln_definitions_use(&self->definitions, name);
    *self->work += own.count;
    return (assumption){name, own.items, own.count ? own.items + own.count : NULL, is_called};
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
    search self = {0};
    self.work = work;
    for (size_t i = 0; i < links->count; i++) {
        kiln_link *link = &links->items[i];
        if (!link->computed)
            continue;
        if (!self.definitions.pool)
            self.definitions =
                kiln_definitions_gather(&self.pool, links, files, file_count, options);
        compute_link(pool, &self, link, files[link->file].path);
    }
    pool->exhausted |= self.pool.exhausted;
    kiln_pool_clear(&self.pool);
}
