#include "source/members.h"

#include "base/bounds.h"
#include "source/declarations.h"

enum {
    DEEPEST = 32, /* the questions to the compiler grow with the square of the depth */
};

typedef struct {
    kiln_pool *pool;
    const kiln_tokens *tokens;
    size_t count; /* of all members so far */
    size_t depth; /* after a failure, where that was */
} reader;

static bool read_body(reader *self, size_t body, kiln_member *owner);

static bool add_member(reader *self, kiln_type_origin origin, kiln_declarator declarator,
                       kiln_member *owner)
{
    const kiln_token name = kiln_tokens_at(self->tokens, declarator.name);
    const bool is_pointer = declarator.is_pointer || origin.is_pointer;
    kiln_member member = {kiln_pool_text(self->pool, name.text, name.length),
                          .rank = declarator.rank + (is_pointer ? 0 : origin.rank)};
    if (name.kind != KILN_TOKEN_NAME || member.rank > KILN_MEMBER_MOST_AXES ||
        ++self->count > 2 * KILN_MAX_FIELDS ||
        (origin.body && !origin.is_union && !is_pointer && !read_body(self, origin.body, &member)))
        return false;
    KILN_APPEND(self->pool, owner->members, owner->member_count, member);
    return true;
}

/* Moves past its ";". */
static bool read_declaration(reader *self, size_t *at, kiln_member *owner)
{
    const kiln_specifier type = kiln_specifier_read(self->tokens, *at);
    const kiln_type_origin origin = kiln_specifier_look_up(self->pool, self->tokens, type);
    *at = type.next;
    do {
        const kiln_declarator declarator = kiln_declarator_read(self->tokens, *at);
        if (!add_member(self, origin, declarator, owner))
            return false;
        *at = declarator.next + 1;
    } while (kiln_tokens_have(self->tokens, *at - 1, ","));
    return kiln_tokens_have(self->tokens, *at - 1, ";");
}

static bool read_body(reader *self, size_t body, kiln_member *owner)
{
    if (++self->depth > DEEPEST)
        return false;
    for (size_t at = body + 1; !kiln_tokens_have(self->tokens, at, "}");)
        if (kiln_tokens_have(self->tokens, at, ";"))
            at++;
        else if (!read_declaration(self, &at, owner))
            return false;
    self->depth--;
    return owner->member_count > 0;
}

static const char *say_failure(const reader *self)
{
    if (self->depth > DEEPEST)
        return "it is nested too deeply";
    return self->count > 2 * KILN_MAX_FIELDS
               ? "it has too many fields"
               : "it has a member with no name, or one that Kiln cannot read";
}

void kiln_members_read(kiln_pool *pool, const kiln_tokens *tokens, const char *type_name,
                       kiln_layout *layout)
{
    const kiln_type_origin origin = kiln_type_look_up(pool, tokens, type_name);
    reader self = {pool, .tokens = tokens};
    if (origin.is_union)
        *layout = (kiln_layout){.why_not = "it is a union"};
    else if (!origin.body || origin.rank || origin.is_pointer)
        *layout = (kiln_layout){.why_not = "Kiln found no struct of that name in the source"};
    else if (!read_body(&self, origin.body, &layout->root))
        *layout = (kiln_layout){.why_not = say_failure(&self)};
}
