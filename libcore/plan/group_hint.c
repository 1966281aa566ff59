#include "plan/group_hint.h"

#include "base/bounds.h"
#include "base/size.h"
#include "plan/meaning.h"

#include <math.h>

enum {
    MOST_NAMES = 16,      /* of each kind that are followed */
    LONGEST_BRACKET = 24, /* tokens */
    LARGEST_SIDE = 1024,
};

typedef enum {
    OPERAND_OTHER,
    OPERAND_NUMBER,
    OPERAND_LOCAL_ID,
    OPERAND_GROUP_ID,
} operand_kind;

typedef struct {
    operand_kind kind;
    size_t value;     /* the number, or the dimension */
    kiln_token token; /* a macro's or a variable's name, or the digits */
} operand;

typedef struct {
    kiln_token name;
    operand sides[3];
} local_array;

typedef struct {
    const kiln_step *step;
    kiln_group_hint hint;
    operand variables[MOST_NAMES]; /* that hold an id */
    size_t variable_count;
    local_array arrays[MOST_NAMES];
    size_t array_count;
    kiln_token assigned; /* the variable whose value is being read */
    bool declares_local;
    operand by_array[3];
    size_t by_stride[3];
    bool macro_is_used; /* a local array's, outside its declaration */
} reader;

static size_t number_of(const reader *self, kiln_token token)
{
    double number = 0;
    if (token.kind == KILN_TOKEN_NUMBER) {
        kiln_number_read(token.text, &number);
    } else if (token.kind == KILN_TOKEN_NAME && token.length <= KILN_MAX_NAME_LENGTH) {
        char name[KILN_MAX_NAME_LENGTH + 1];
        kiln_print(name, sizeof name, "%.*s", (int)token.length, token.text);
        const bool is_apart = self->step->source != self->step->plan->source;
        const kiln_meaning meaning =
            (is_apart ? kiln_step_macro : kiln_step_meaning)(self->step, name);
        number = meaning.kind == KILN_MEANS_MACRO ? meaning.number : 0;
    }
    return number >= 1 && number <= 2 * LARGEST_SIDE ? (size_t)number : 0;
}

/* The one that starts with `token`. `after` moves past it. */
static operand read_operand(const reader *self, kiln_token token, kiln_lexer *after)
{
    const int dimension =
        kiln_place_dimension(&(kiln_place){token, .after = *after}, "get_local_id get_group_id");
    if (dimension >= 0) {
        for (size_t i = 0; i < 3; i++)
            kiln_lexer_next(after);
        return (operand){kiln_token_is(token, "get_local_id") ? OPERAND_LOCAL_ID : OPERAND_GROUP_ID,
                         (size_t)dimension, token};
    }
    for (size_t i = 0; i < self->variable_count; i++)
        if (kiln_token_compare(self->variables[i].token, token) == 0)
            return self->variables[i];
    const size_t number = number_of(self, token);
    return (operand){number ? OPERAND_NUMBER : OPERAND_OTHER, number, token};
}

static operand next_operand(const reader *self, kiln_lexer *lexer)
{
    const kiln_token token = kiln_lexer_next(lexer);
    return read_operand(self, token, lexer);
}

static bool take_symbol(kiln_lexer *lexer, char symbol)
{
    return kiln_token_is_symbol(kiln_lexer_next(lexer), symbol);
}

/* "group * NUMBER + local id", with the operands of each in either order. */
static void note_stride(reader *self, operand first, kiln_lexer after)
{
    operand id = first;
    const bool id_leads = first.kind == OPERAND_LOCAL_ID && take_symbol(&after, '+');
    if (id_leads)
        first = next_operand(self, &after);
    if (!take_symbol(&after, '*'))
        return;
    const operand second = next_operand(self, &after);
    if (!id_leads)
        id = take_symbol(&after, '+') ? next_operand(self, &after) : (operand){0};
    const operand group = first.kind == OPERAND_GROUP_ID ? first : second;
    const operand number = first.kind == OPERAND_GROUP_ID ? second : first;
    if (group.kind == OPERAND_GROUP_ID && number.kind == OPERAND_NUMBER &&
        id.kind == OPERAND_LOCAL_ID && id.value == group.value && !take_symbol(&after, '*') &&
        !self->by_stride[id.value])
        self->by_stride[id.value] = number.value;
}

typedef struct {
    operand largest; /* number; the others are a halo, padding or a factor */
    unsigned ids;    /* a bit for each dimension whose local id stands there */
} bracket;

static bool read_bracket(const reader *self, kiln_lexer *lexer, bracket *found)
{
    *found = (bracket){0};
    bool divides = false;
    for (size_t seen = 0; seen == 0 ? take_symbol(lexer, '[') : seen < LONGEST_BRACKET; seen++) {
        const operand next = next_operand(self, lexer);
        if (kiln_token_is_symbol(next.token, ']')) {
            found->ids = divides ? 0 : found->ids;
            return true;
        }
        divides |= kiln_token_is_among(next.token, "/ % > &");
        if (next.kind == OPERAND_LOCAL_ID)
            found->ids |= 1U << next.value;
        else if (next.kind == OPERAND_NUMBER && next.value > found->largest.value)
            found->largest = next;
    }
    return false;
}

static void note_declaration(reader *self, kiln_token name, kiln_lexer after)
{
    local_array array = {.name = name};
    bracket found;
    for (size_t k = 0; k < 3 && read_bracket(self, &after, &found); k++)
        array.sides[k] = found.largest;
    if (array.sides[0].value > 1 && self->array_count < MOST_NAMES)
        self->arrays[self->array_count++] = array;
}

static void note_access(reader *self, const local_array *array, kiln_lexer after)
{
    bracket found;
    for (size_t k = 0; k < 3 && read_bracket(self, &after, &found); k++) {
        operand side = array->sides[k];
        if (side.token.kind == KILN_TOKEN_NUMBER) { /* its halo and its rows are multiplied out */
            const double root =
                pow((double)side.value, 1.0 / fmax(__builtin_popcount(found.ids), 1));
            side.value = (size_t)1 << (unsigned)log2(root + 0.5);
        }
        for (size_t d = 0; d < 3; d++)
            if (found.ids & 1U << d && !self->by_array[d].value)
                self->by_array[d] = side;
    }
}

static void note_macro(reader *self, operand macro)
{
    size_t *numbers = self->hint.numbers;
    for (size_t i = 0; i < KILN_LENGTH(self->hint.numbers) && numbers[i] != macro.value; i++) {
        if (!numbers[i]) {
            numbers[i] = macro.value;
            break;
        }
    }
    for (size_t i = 0; i < self->array_count && !self->declares_local; i++)
        self->macro_is_used |= kiln_token_compare(self->arrays[i].sides[0].token, macro.token) == 0;
}

/* Whether the value ends here, or after a halo is added to a local id. */
static bool ends_value(const reader *self, operand id, kiln_lexer after)
{
    kiln_lexer beyond = after;
    if (id.kind == OPERAND_LOCAL_ID && take_symbol(&beyond, '+') &&
        next_operand(self, &beyond).kind == OPERAND_NUMBER)
        after = beyond;
    return kiln_token_is_among(kiln_lexer_peek(after), "; ,");
}

static void note_name(reader *self, const kiln_place *place)
{
    kiln_lexer after = place->after;
    const operand first = read_operand(self, place->token, &after);
    if (first.kind != OPERAND_OTHER && !kiln_token_is_symbol(place->before[0], '*'))
        note_stride(self, first, after);
    if (first.kind == OPERAND_NUMBER && first.token.kind == KILN_TOKEN_NAME && first.value > 1)
        note_macro(self, first);
    if (first.kind >= OPERAND_LOCAL_ID && self->assigned.length &&
        self->variable_count < MOST_NAMES && ends_value(self, first, after))
        self->variables[self->variable_count++] =
            (operand){first.kind, first.value, self->assigned};
    if (self->declares_local)
        note_declaration(self, place->token, place->after);
    for (size_t i = 0; i < self->array_count && !self->declares_local; i++)
        if (kiln_token_compare(self->arrays[i].name, place->token) == 0)
            note_access(self, &self->arrays[i], place->after);
}

static void visit(const kiln_place *place, void *user_data)
{
    reader *self = user_data;
    const kiln_token token = place->token;
    if (token.kind != KILN_TOKEN_SYMBOL) {
        self->declares_local |= kiln_token_is_among(token, "local __local");
        note_name(self, place);
    } else if (!kiln_token_is_among(token, "( )")) { /* which may be a cast's */
        const bool assigns = *token.text == '=' && place->before[0].kind == KILN_TOKEN_NAME;
        self->assigned = assigns ? place->before[0] : (kiln_token){0};
        self->declares_local &= *token.text != ';' && !assigns;
    }
}

kiln_group_hint kiln_group_hint_read(kiln_outline *outline, const kiln_step *step)
{
    reader self = {.step = step};
    kiln_outline_walk(outline, step->kernel->summary.name, visit, &self);
    kiln_group_hint hint = self.hint;
    /* A kernel that asks may take its arrays for no more than a limit. */
    hint.is_free = step->habits.asks_group_size && !self.macro_is_used;
    for (size_t d = 0; d < 3; d++) {
        hint.room[d] = kiln_size_min(self.by_array[d].value, LARGEST_SIDE);
        hint.wanted[d] = hint.is_free   ? 0
                         : hint.room[d] ? hint.room[d]
                                        : kiln_size_min(self.by_stride[d], LARGEST_SIDE);
        hint.strides_by_group |= self.by_stride[d] != 0;
    }
    return hint;
}
