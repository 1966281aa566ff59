#include "workbench/faults/retry_loop.h"

#include "workbench/faults/flow.h"

static bool holds(kiln_token_span stretch, size_t at)
{
    return stretch.start <= at && at < stretch.end;
}

/* The variable that gets the value of the expression around `at`; 0 when none does. */
static size_t receiver(const kiln_code *code, size_t at)
{
    for (size_t before = at;
         kiln_code_token(code, --before).length && !kiln_code_is(code, before, "; {");)
        if (kiln_flow_assigns(code, before) && holds(kiln_code_expression(code, before + 1), at))
            return kiln_flow_root(code, kiln_flow_destination(code, before));
    return 0;
}

static bool depends_on(const kiln_code *code, kiln_token_span expression, size_t variable)
{
    g_autoptr(GArray) origins = kiln_flow_origins(code, expression, 0);
    for (guint i = 0; variable && i < origins->len; i++)
        if (kiln_code_same(code, g_array_index(origins, kiln_flow_origin, i).name, variable))
            return true;
    return false;
}

/* Whether the parentheses after this keyword ask how the swap went. */
static bool tests(const kiln_code *code, size_t keyword, size_t swap)
{
    const kiln_token_span head = {keyword + 1, kiln_code_partner(code, keyword + 1)};
    return holds(head, swap) || depends_on(code, head, receiver(code, swap));
}

/* Of the loop whose "for" or "while" is here. */
static kiln_token_span loop_extent(const kiln_code *code, size_t keyword)
{
    const size_t after = kiln_code_partner(code, keyword + 1) + 1;
    const size_t block = kiln_code_partner(code, keyword - 1);
    if (kiln_code_is(code, block - 1, "do"))
        return (kiln_token_span){block, after};
    size_t start = keyword; /* "do statement; while" */
    while (kiln_code_is(code, after, ";") && start > 1 && !kiln_code_is(code, start, "do { }"))
        start--;
    return (kiln_token_span){kiln_code_is(code, start, "do") ? start : keyword,
                             kiln_code_is(code, after, "{")
                                 ? kiln_code_partner(code, after)
                                 : kiln_code_expression(code, after).end};
}

static bool loop_retries(const kiln_code *code, size_t keyword, size_t swap)
{
    const kiln_token_span loop = loop_extent(code, keyword);
    if (!holds(loop, swap))
        return false;
    const bool counts = kiln_code_is(code, keyword, "for") &&
                        !kiln_code_is(code, kiln_code_partner(code, keyword + 1) - 1, ";");
    for (size_t at = loop.start; !counts && at < loop.end; at++)
        if (kiln_code_is(code, at, "if") && tests(code, at, swap))
            return true;
    return tests(code, keyword, swap);
}

static bool is_retried(const kiln_code *code, const kiln_code_unit *unit, size_t swap)
{
    for (size_t at = unit->body.start; at < unit->body.end; at++)
        if (kiln_code_is(code, at, "for while") && loop_retries(code, at, swap))
            return true;
    return false;
}

static bool is_seed(const kiln_code *code, const kiln_code_unit *unit, size_t read)
{
    const size_t variable = receiver(code, read);
    for (size_t at = unit->body.start; variable && at < unit->body.end; at++)
        if (kiln_code_is(code, at, "atomic_cmpxchg atom_cmpxchg") &&
            depends_on(code, kiln_code_argument(code, at, 1), variable) &&
            is_retried(code, unit, at))
            return true;
    return false;
}

/* A variable in local memory is read by its name, and swapped through its address. */
static bool is_variable(const kiln_code *code, const kiln_code_unit *unit, size_t name)
{
    for (size_t at = unit->body.start; at < unit->body.end; at++)
        if (kiln_code_same(code, at, name) && kiln_code_is(code, at - 1, "&") &&
            kiln_code_is(code, at + 1, ", )") && kiln_code_is(code, at - 2, "( ) , ="))
            return true;
    return false;
}

static bool is_read(const kiln_code *code, const kiln_code_unit *unit, size_t at)
{
    const size_t after =
        kiln_code_is(code, at + 1, "[") ? kiln_code_partner(code, at + 1) + 1 : at + 1;
    if (!kiln_code_is_name(code, at) || kiln_flow_assigns(code, after))
        return false;
    return kiln_flow_dereferences(code, at) ||
           (!kiln_code_is(code, at - 1, "&") && !kiln_code_is_name(code, at - 1) &&
            is_variable(code, unit, at));
}

/* Whether `name` is read for another purpose, with no barrier between that and its other uses. */
static bool is_also_read(const kiln_code *code, const kiln_code_unit *unit, size_t name,
                         bool barriers_help)
{
    bool read = false;
    bool used = false;
    for (size_t at = unit->body.start; at < unit->body.end && !(read && used); at++) {
        if (barriers_help && kiln_code_is(code, at, "barrier work_group_barrier"))
            read = used = false;
        else if (kiln_code_same(code, at, name))
            *(is_read(code, unit, at) && !is_seed(code, unit, at) ? &read : &used) = true;
    }
    return read && used;
}

/* Oclgrind reports only the first plain read of each place, so a harmless one would hide others. */
static bool hides_other_reads(const kiln_code *code, size_t seed, const kiln_code_unit *kernel,
                              bool barriers_help)
{
    const kiln_code_unit *unit = kiln_code_unit_at(code, seed);
    g_autoptr(GArray) origins = kiln_flow_origins(code, (kiln_token_span){seed, seed + 1}, 0);
    for (guint i = 0; i < origins->len; i++) {
        const kiln_flow_origin *origin = &g_array_index(origins, kiln_flow_origin, i);
        if ((origin->unit == unit || origin->unit == kernel) && (i == 0 || origin->elements) &&
            is_also_read(code, origin->unit, origin->name, barriers_help))
            return true;
    }
    return false;
}

static size_t find_seed(const kiln_code *code, kiln_token_span around)
{
    const kiln_code_unit *unit = kiln_code_unit_at(code, around.start);
    for (size_t at = around.start; unit && at < around.end; at++)
        if (is_read(code, unit, at) && is_seed(code, unit, at))
            return at;
    return 0;
}

bool kiln_read_seeds_retry_loop(const kiln_code *code, size_t read, const kiln_code_unit *kernel,
                                bool barriers_help)
{
    const kiln_code_unit *macro = kiln_code_unit_named(code, kiln_code_token(code, read));
    size_t seed = macro && macro->is_macro ? find_seed(code, macro->body) : 0;
    /* The place of a read of a member is the member's name. */
    const size_t start =
        kiln_code_is_name(code, read) ? kiln_flow_destination(code, read + 1).start : read;
    if (!seed)
        seed = find_seed(code, (kiln_token_span){start, kiln_code_expression(code, read).end});
    return seed && !hides_other_reads(code, seed, kernel, barriers_help);
}
