#include "workbench/trace/variables.h"

#include "workbench/trace/values.h"

typedef struct {
    const kiln_instruction *declaration;
    size_t depth;
    int64_t address;
    size_t size;
    bool is_fresh; /* it has been set since it was last in view */
    uint8_t bytes[KILN_MOST_VALUE_BYTES], is_set[KILN_MOST_VALUE_BYTES];
} variable;

void kiln_variables_init(kiln_variables *self, const kiln_take *take)
{
    *self = (kiln_variables){take, g_ptr_array_new_with_free_func(g_free),
                             .shown = g_array_new(FALSE, FALSE, sizeof(kiln_variable))};
}

void kiln_variables_clear(kiln_variables *self)
{
    g_clear_pointer(&self->live, g_ptr_array_unref);
    g_clear_pointer(&self->shown, g_array_unref);
}

static void store(variable *into, const kiln_event *event, const uint8_t *value)
{
    const size_t at = (size_t)(event->offset - into->address);
    const size_t size = MIN(event->size, into->size - at);
    memcpy(into->bytes + at, value, size);
    memset(into->is_set + at, 1, size);
    into->is_fresh = true;
}

static variable *find(const kiln_variables *self, int64_t address)
{
    for (guint i = self->live->len; i-- > 0;) {
        variable *each = self->live->pdata[i];
        if (address >= each->address && address < each->address + (int64_t)each->size)
            return each;
    }
    return NULL;
}

void kiln_variables_note(kiln_variables *self, const kiln_event *event)
{
    const kiln_instruction *instruction = &self->take->code.instructions[event->instruction];
    variable *found = find(self, event->offset);
    if (instruction->kind == KILN_DOES_DECLARE) {
        if (!found)
            g_ptr_array_add(self->live, found = g_new(variable, 1));
        *found = (variable){instruction, self->depth, event->offset,
                            .size = MIN(event->size, KILN_MOST_VALUE_BYTES)};
        if (!instruction->is_parameter)
            return;
    }
    if (found)
        store(found, event, kiln_take_value(self->take, event));
}

static bool encloses(const kiln_lexical_scope *outer, const kiln_lexical_scope *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

void kiln_variables_narrow(kiln_variables *self, const kiln_lexical_scope *scope)
{
    for (guint i = self->live->len; i-- > 0;) {
        const variable *each = self->live->pdata[i];
        if (each->depth == self->depth && !encloses(each->declaration->scope, scope))
            g_ptr_array_remove_index(self->live, i);
    }
}

/* False while none of it is set. */
static bool describe(const kiln_take *take, const variable *whole, const kiln_variable_part *part,
                     GString *text)
{
    const size_t size = kiln_scalar_size(part->numbers.scalar), at = part->offset;
    const size_t count = at < whole->size ? MIN(part->numbers.count, (whole->size - at) / size) : 0;
    if (count == 0 || !memchr(whole->is_set + at, 1, count * size))
        return false;
    g_string_truncate(text, 0);
    if (part->is_pointer)
        kiln_pointer_append(text, take, part->points_into, whole->bytes + at);
    else
        kiln_numbers_append(text, (kiln_numbers){part->numbers.scalar, count}, whole->bytes + at,
                            whole->is_set + at);
    return true;
}

static const char *value_in(const GArray *variables, const char *name)
{
    for (guint i = 0; i < variables->len; i++)
        if (g_str_equal(g_array_index(variables, kiln_variable, i).name, name))
            return g_array_index(variables, kiln_variable, i).value;
    return NULL;
}

/* Of two with one name, the inner hides the outer. */
static GArray *take_visible(kiln_variables *self, GStringChunk *texts)
{
    GArray *visible = g_array_new(FALSE, FALSE, sizeof(kiln_variable));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < self->live->len; i++) {
        variable *each = self->live->pdata[i];
        for (size_t k = 0; each->depth == self->depth && k < each->declaration->part_count; k++) {
            const kiln_variable_part *part = &each->declaration->parts[k];
            if (!describe(self->take, each, part, text))
                continue;
            const kiln_variable found = {part->name, g_string_chunk_insert(texts, text->str),
                                         !each->is_fresh};
            kiln_trace_apply(&(kiln_trace_step){.changes = &found, 1}, visible);
        }
        each->is_fresh &= each->depth != self->depth;
    }
    return visible;
}

void kiln_variables_tell(kiln_variables *self, kiln_pool *pool, kiln_trace_step *step)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autoptr(GArray) visible = take_visible(self, texts);
    for (guint i = 0; i < self->shown->len; i++) {
        const kiln_variable gone = {g_array_index(self->shown, kiln_variable, i).name,
                                    .value = NULL};
        if (!value_in(visible, gone.name))
            KILN_APPEND(pool, step->changes, step->change_count, gone);
    }
    for (guint i = 0; i < visible->len; i++) {
        const kiln_variable *now = &g_array_index(visible, kiln_variable, i);
        if (g_strcmp0(now->value, value_in(self->shown, now->name)) == 0)
            continue;
        const kiln_variable change = {kiln_pool_string(pool, now->name),
                                      kiln_pool_string(pool, now->value), now->is_recalled};
        KILN_APPEND(pool, step->changes, step->change_count, change);
    }
    kiln_trace_apply(step, self->shown);
}
