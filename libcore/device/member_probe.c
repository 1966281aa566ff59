#include "device/member_probe.h"

typedef struct {
    kiln_questions *questions;
    const char *type;
} asker;

static void ask_of(const asker *self, const char *function, const char *operand)
{
    kiln_questions_add(self->questions,
                       kiln_pool_print(self->questions->pool, "%s(%s)", function, operand));
}

static const char *value_at(const asker *self, const char *path)
{
    return kiln_pool_print(self->questions->pool, "((%s *)0)->%s", self->type, path);
}

static void ask_member(const asker *self, const kiln_member *member, const char *path);

static void ask_item(const asker *self, const kiln_member *item, const char *type,
                     const char *prefix)
{
    ask_of(self, "KILN_SIZE", type);
    ask_of(self, "KILN_MATCH", type);
    ask_of(self, "__alignof__", type);
    for (size_t i = 0; i < item->member_count; i++)
        ask_member(self, &item->members[i],
                   kiln_pool_print(self->questions->pool, "%s%s", prefix, item->members[i].name));
}

static void ask_member(const asker *self, const kiln_member *member, const char *path)
{
    kiln_pool *pool = self->questions->pool;
    ask_of(self, "__builtin_offsetof", kiln_pool_print(pool, "%s, %s", self->type, path));
    ask_of(self, "__alignof__", value_at(self, path));
    for (size_t axis = 0; axis < member->rank; axis++) {
        ask_of(self, "sizeof", value_at(self, path));
        path = kiln_pool_print(pool, "%s[0]", path);
    }
    ask_item(self, member, kiln_pool_print(pool, "__typeof__(%s)", value_at(self, path)),
             kiln_pool_print(pool, "%s.", path));
}

void kiln_members_ask(kiln_questions *questions, const char *name, const kiln_member *root)
{
    ask_item(&(asker){questions, name}, root, name, "");
}

static size_t next(const uint32_t **answers)
{
    return *(*answers)++;
}

static bool is_padding(size_t from, size_t to, size_t alignment)
{
    return to >= from && to - from < alignment;
}

static bool hear_item(const uint32_t **answers, kiln_member *item, size_t start);

/* `start` is where its struct lies in the root, and `end` where the member before it ends. */
static bool hear_member(const uint32_t **answers, kiln_member *member, size_t start, size_t end)
{
    member->offset = next(answers) - start;
    const bool follows = is_padding(end, member->offset, next(answers));
    for (size_t axis = 0; axis < member->rank; axis++) {
        const size_t whole = next(answers);
        member->lengths[axis] = **answers ? whole / **answers : 0;
    }
    return hear_item(answers, member, start + member->offset) && follows;
}

static bool hear_item(const uint32_t **answers, kiln_member *item, size_t start)
{
    item->size = next(answers);
    item->type = kiln_answered_type((uint32_t)item->size, (uint32_t)next(answers));
    const size_t alignment = next(answers);
    bool is_whole = true;
    size_t end = 0;
    for (size_t i = 0; i < item->member_count; i++) {
        kiln_member *member = &item->members[i];
        is_whole &= hear_member(answers, member, start, end);
        end = member->offset + member->size * kiln_member_items(member);
    }
    return is_whole && (!item->members || is_padding(end, item->size, alignment));
}

bool kiln_members_hear(const uint32_t **answers, kiln_member *root)
{
    return hear_item(answers, root, 0);
}
