/* Elements of arrays: a[i], and with fields or lanes, as C has them: a[i].mass, a[i].pos[2],
 * a[i].x. */
#include "base/bounds.h"
#include "base/error.h"
#include "base/formula_parser.h"

#include <string.h>

/* An array, and the component of each element that a name's end chooses. */
typedef struct {
    kiln_formula_array array;
    const char *lane; /* within `lanes`; NULL for none */
} target;

static const char lanes[] = "xyzw";

static bool find(const kiln_formula_parser *p, const char *name, target *found)
{
    *found = (target){0};
    if (!p->scope->array || p->scope->array(p->scope->user_data, name, &found->array))
        return p->scope->array != NULL;
    const char *dot = strrchr(name, '.');
    found->lane = dot && !dot[2] ? strchr(lanes, dot[1]) : NULL;
    return found->lane &&
           p->scope->array(p->scope->user_data, kiln_pool_text(p->pool, name, (size_t)(dot - name)),
                           &found->array) &&
           found->array.components > 1 && (size_t)(found->lane - lanes) < found->array.components;
}

static bool emit_number(kiln_formula_parser *p, size_t number)
{
    return kiln_parser_emit(p, (kiln_formula_instruction){OP_NUMBER, .number = (double)number});
}

static bool emit_element(kiln_formula_parser *p, const target *from)
{
    return kiln_parser_emit(p, (kiln_formula_instruction){OP_ELEMENT, .array = from->array});
}

/* From the index of an element to that of one of its components. */
static bool parse_component(kiln_formula_parser *p, const target *of)
{
    if (!of->lane && !kiln_parser_accept(p, '['))
        return kiln_refuse(p->error, "Each %s has %zu numbers, so choose one, as in [0].",
                           of->array.name, of->array.components);
    return kiln_parser_emit_operation(p, OP_FLOOR) && emit_number(p, of->array.components) &&
           kiln_parser_emit_operation(p, OP_MULTIPLY) &&
           (of->lane ? emit_number(p, (size_t)(of->lane - lanes))
                     : kiln_parse_formula(p) && kiln_parser_require(p, ']')) &&
           kiln_parser_emit_operation(p, OP_ADD);
}

bool kiln_parse_element(kiln_formula_parser *p, const char *name)
{
    if (!p->scope->array)
        return kiln_refuse(p->error, "Only an expectation may index an array, as in %s[…].", name);
    const char *after = p->at + kiln_formula_length(p->at);
    const size_t path = after[0] == ']' && after[1] == '.' ? kiln_path_length(after + 2) : 0;
    if (path)
        name = kiln_pool_print(p->pool, "%s.%.*s", name, (int)path, after + 2);
    target found;
    if (!find(p, name, &found))
        return kiln_refuse(p->error, "There is no array%s “%s”.",
                           strchr(name, '.') ? " or field" : "", kiln_format_excerpt(name).text);
    if (!kiln_parse_formula(p) || !kiln_parser_require(p, ']'))
        return false;
    p->at += path ? path + 1 : 0;
    const bool counts_elements = found.lane || (path && found.array.components > 1);
    return (!counts_elements || parse_component(p, &found)) && emit_element(p, &found);
}

bool kiln_is_lane_of_value(const kiln_formula_parser *p, const char *name)
{
    target found;
    return find(p, name, &found) && found.lane && found.array.count == found.array.components;
}

bool kiln_parse_lane_of_value(kiln_formula_parser *p, const char *name)
{
    target found;
    return find(p, name, &found) && emit_number(p, (size_t)(found.lane - lanes)) &&
           emit_element(p, &found);
}
