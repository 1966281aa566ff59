#include "plan/field_contents.h"

#include "plan/fields.h"

#include <string.h>

static kiln_contents part_of(const kiln_contents *whole, const kiln_array *field)
{
    if (whole->kind == KILN_CONTENTS_BYTE)
        return (kiln_contents){KILN_CONTENTS_BYTE, field->type.scalar, .byte = whole->byte};
    return (kiln_contents){KILN_CONTENTS_FIELD, field->type.scalar,
                           .field = {whole, kiln_array_leaf(field)}};
}

void kiln_array_split(kiln_array *whole)
{
    kiln_array *fields = whole + whole->fields_ahead;
    for (size_t i = 0; i < kiln_array_field_count(whole); i++)
        fields[i].before = part_of(&whole->before, &fields[i]);
}

bool kiln_array_compose(kiln_pool *pool, kiln_array *whole)
{
    const kiln_contents *old = &whole->before;
    const kiln_contents *base = old->kind == KILN_CONTENTS_STRUCT
                                    ? old->parts.base
                                    : kiln_pool_copy(pool, old, 1, sizeof *old);
    const size_t count = kiln_array_field_count(whole);
    const kiln_contents **parts = kiln_pool_alloc(pool, count, sizeof(kiln_contents *));
    if (!base || !parts)
        return false;
    for (size_t i = 0; i < count; i++) {
        kiln_contents *own = &whole[whole->fields_ahead + i].before;
        if (own->kind == KILN_CONTENTS_FIELD)
            own->field.of = base;
        else
            parts[i] = own;
    }
    whole->before = (kiln_contents){KILN_CONTENTS_STRUCT, KILN_UCHAR, .data = base->data,
                                    .parts = {whole->type.layout, base, parts}};
    return true;
}

/* Expected data may have been saved from random bytes. */
bool kiln_is_random_by_field(const kiln_plan *plan, kiln_type type, const char *text)
{
    return kiln_type_field_count(type) && !plan->keeps_old_guesses && text &&
           kiln_name_length(text) == strlen("random") && kiln_formula_mentions(text, "random") &&
           *text == 'r';
}

static bool lacks(const kiln_contents *whole, const kiln_array *field)
{
    const kiln_leaf *leaves = kiln_array_whole(field)->type.layout->leaves;
    return whole->data.has_field && !whole->data.has_field[kiln_array_leaf(field) - leaves];
}

/* Gives whether it has contents of its own. */
static bool choose_text(kiln_draft *draft, const kiln_array *whole, kiln_array *field)
{
    if (!field->value.text && kiln_is_random_by_field(draft->plan, whole->type, whole->value.text))
        field->value.text = field->type.opaque ? "0" : whole->value.text;
    if (field->value.text)
        return true;
    field->value.text = whole->value.text;
    if (lacks(&whole->before, field))
        kiln_draft_guess(draft, KILN_KEY_ARG, field->name, field->value.text = "0",
                         "the data have no such field");
    return false;
}

bool kiln_draft_inherit_contents(kiln_draft *draft, kiln_array *whole)
{
    kiln_array_share_shape(whole);
    bool has_parts = false;
    for (size_t i = 0; i < kiln_array_field_count(whole); i++) {
        kiln_array *field = whole + whole->fields_ahead + i;
        if (kiln_array_is_poisoned(field))
            field->before = (kiln_contents){.kind = KILN_CONTENTS_NONE};
        const bool has_own = choose_text(draft, whole, field);
        if (!has_own)
            field->before = part_of(&whole->before, field);
        has_parts |= has_own;
    }
    return has_parts;
}

void kiln_array_inherit_expectation(kiln_array *field)
{
    const kiln_contents *whole = &kiln_array_whole(field)->expected.stated;
    if (!field->expected.stated.kind && whole->kind && !lacks(whole, field))
        field->expected.stated = part_of(whole, field);
}
