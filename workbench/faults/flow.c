#include "workbench/faults/flow.h"

enum {
    MOST_ORIGINS = 512 /* each costs a pass over the source */
};

bool kiln_flow_assigns(const kiln_code *code, size_t at)
{
    if (!kiln_code_is(code, at, "=") || kiln_code_is(code, at + 1, "="))
        return false;
    const bool shifts = kiln_code_is(code, at - 1, "< >") && kiln_code_same(code, at - 1, at - 2);
    return shifts || !kiln_code_is(code, at - 1, "= ! < >");
}

kiln_token_span kiln_flow_destination(const kiln_code *code, size_t assignment)
{
    size_t end = assignment;
    while (kiln_code_is(code, end - 1, "+ - * / % & | ^ < >"))
        end--;
    for (size_t start = end; start > 1;) {
        start = kiln_code_partner(code, start - 1);
        if (kiln_code_is(code, start - 1, "."))
            start--;
        else if (kiln_code_is(code, start - 1, ">") && kiln_code_is(code, start - 2, "-"))
            start -= 2;
        else if (!kiln_code_is(code, start, "["))
            return (kiln_token_span){start, end};
    }
    return (kiln_token_span){end, end};
}

size_t kiln_flow_root(const kiln_code *code, kiln_token_span destination)
{
    for (size_t at = destination.start; at < destination.end; at++) {
        const size_t closing = kiln_code_partner(code, at);
        if (closing > at && kiln_code_is(code, closing - 1, "*"))
            at = closing; /* a cast */
        else if (kiln_code_is_name(code, at))
            return at;
    }
    return 0;
}

static bool is_prefix(const kiln_code *code, size_t at, const char *symbol)
{
    const bool after_cast = kiln_code_is(code, at - 1, ")") && kiln_code_is(code, at - 2, "*");
    return kiln_code_is(code, at, symbol) && !kiln_code_is_name(code, at - 1) &&
           kiln_code_token(code, at - 1).kind != KILN_TOKEN_NUMBER &&
           !kiln_code_is(code, at - 1, "] &") &&
           (*symbol == '*' || after_cast || !kiln_code_is(code, at - 1, ")"));
}

bool kiln_flow_dereferences(const kiln_code *code, size_t at)
{
    if (kiln_code_is(code, at + 1, "[") ||
        (kiln_code_is(code, at + 1, "-") && kiln_code_is(code, at + 2, ">")))
        return !is_prefix(code, at - 1, "&");
    const size_t call = kiln_code_parent(code, at) - 1;
    if (kiln_token_starts_with(kiln_code_token(code, call), "vload"))
        return kiln_code_argument(code, call, 1).start == at;
    size_t before = at - 1;
    if (kiln_code_is(code, before, ")") && kiln_code_is(code, before - 1, "*"))
        before = kiln_code_partner(code, before) - 1;
    return is_prefix(code, before - kiln_code_is(code, before, "("), "*");
}

typedef struct {
    const kiln_code *code;
    GArray *origins;
} search;

static void add(const search *self, kiln_flow_origin origin)
{
    for (guint i = 0; i < self->origins->len; i++) {
        const kiln_flow_origin *known = &g_array_index(self->origins, kiln_flow_origin, i);
        if (known->unit == origin.unit && known->elements == origin.elements &&
            kiln_code_same(self->code, known->name, origin.name))
            return;
    }
    if (origin.unit && self->origins->len < MOST_ORIGINS)
        g_array_append_val(self->origins, origin);
}

static void add_all(const search *self, const kiln_code_unit *unit, kiln_token_span expression,
                    bool elements, size_t written)
{
    const kiln_code *code = self->code;
    for (size_t at = expression.start; at < expression.end; at++)
        if (kiln_code_is_name(code, at) && !kiln_code_is(code, at - 1, "."))
            add(self,
                (kiln_flow_origin){
                    unit, at, at != written && (elements || kiln_flow_dereferences(code, at))});
}

static void follow_assignments(const search *self, kiln_flow_origin origin)
{
    const kiln_code *code = self->code;
    for (size_t at = origin.unit->body.start; at < origin.unit->body.end; at++) {
        const size_t root =
            kiln_flow_assigns(code, at) ? kiln_flow_root(code, kiln_flow_destination(code, at)) : 0;
        if (!root || !kiln_code_same(code, root, origin.name))
            continue;
        const bool to_element = kiln_flow_dereferences(code, root);
        if (origin.elements || !to_element)
            add_all(self, origin.unit, kiln_code_expression(code, at + 1),
                    origin.elements && !to_element, 0);
    }
}

static void follow_callers(const search *self, kiln_flow_origin origin, size_t parameter)
{
    const kiln_code *code = self->code;
    for (size_t at = 1; at < kiln_code_count(code); at++)
        if (kiln_code_same(code, at, origin.unit->name))
            add_all(self, kiln_code_unit_at(code, at), kiln_code_argument(code, at, parameter),
                    origin.elements, 0);
}

static void follow(const search *self, kiln_flow_origin origin)
{
    const kiln_code *code = self->code;
    follow_assignments(self, origin);
    const kiln_code_unit *macro = kiln_code_unit_named(code, kiln_code_token(code, origin.name));
    if (macro && macro->is_macro)
        add_all(self, origin.unit, macro->body, origin.elements, 0);
    kiln_token_span parameter;
    for (size_t i = 0; (parameter = kiln_code_argument(code, origin.unit->name, i)).end; i++)
        if (kiln_code_same(code, parameter.end - 1, origin.name))
            follow_callers(self, origin, i);
}

GArray *kiln_flow_origins(const kiln_code *code, kiln_token_span expression, size_t written)
{
    const search self = {code, g_array_new(FALSE, FALSE, sizeof(kiln_flow_origin))};
    add_all(&self, kiln_code_unit_at(code, expression.start), expression, false, written);
    for (guint i = 0; i < self.origins->len; i++)
        follow(&self, g_array_index(self.origins, kiln_flow_origin, i));
    return self.origins;
}
