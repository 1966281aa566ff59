#include "workbench/tune/quantities.h"

#include "base/error.h"
#include "base/formula_code.h"
#include "model/result.h"

#include <math.h>

#define CONSTANT (-1) /* in place of a stage */

struct kiln_quantity {
    double value;
    int stage;
    const double *choices; /* of an axis, its number for each choice at its stage; or: */
    const kiln_formula *formula;
    const kiln_quantity **operands; /* for each instruction, the quantity that it names, or NULL */
    bool is_whole;                  /* it is C, and divides as whole numbers do */
    bool is_real;                   /* to C, by how it or one of its operands is written */
};

struct kiln_quantities {
    const kiln_space *space;
    const kiln_meanings *meanings;
    GHashTable *named;                  /* a NULL quantity is one that is being parsed */
    GPtrArray *stages[KILN_MAX_STAGES]; /* of quantities, each after those that it uses */
    size_t depth;
    kiln_pool pool;
};

kiln_quantities *kiln_quantities_new(const kiln_space *space, const kiln_meanings *meanings)
{
    kiln_quantities quantities = {
        space, meanings, .named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (size_t i = 0; i < KILN_MAX_STAGES; i++)
        quantities.stages[i] = g_ptr_array_new();
    return g_memdup2(&quantities, sizeof quantities);
}

void kiln_quantities_free(kiln_quantities *quantities)
{
    g_hash_table_unref(quantities->named);
    for (size_t i = 0; i < KILN_MAX_STAGES; i++)
        g_ptr_array_unref(quantities->stages[i]);
    kiln_pool_clear(&quantities->pool);
    g_free(quantities);
}

static void cut_quotient(const kiln_formula_step *step, void *quantity)
{
    if (step->operation == OP_DIVIDE && ((kiln_quantity *)quantity)->is_whole)
        *step->result = trunc(*step->result);
    ((kiln_quantity *)quantity)->value = *step->result;
}

static size_t work_out(kiln_quantity *quantity)
{
    for (size_t i = 0; i < quantity->formula->length; i++)
        if (quantity->operands[i])
            quantity->formula->code[i].number = quantity->operands[i]->value;
    if (quantity->is_whole)
        kiln_formula_trace(quantity->formula, 0, cut_quotient, quantity);
    else
        kiln_formula_evaluate(quantity->formula, &(double){0}, 1, &quantity->value, NULL);
    return quantity->formula->length;
}

static kiln_quantity *keep(kiln_quantities *self, kiln_quantity made)
{
    kiln_quantity *quantity = kiln_must(kiln_pool_copy(&self->pool, &made, 1, sizeof made));
    if (quantity->stage == CONSTANT)
        work_out(quantity);
    else
        g_ptr_array_add(self->stages[quantity->stage], quantity);
    return quantity;
}

static kiln_quantity *add_define(kiln_quantities *self, size_t stage, kiln_error *error)
{
    const kiln_axis *axis = &self->space->axes[stage];
    double *numbers = kiln_must(kiln_pool_alloc(&self->pool, axis->count, sizeof *numbers));
    bool is_real = false;
    for (size_t i = 0; i < axis->count; i++) {
        if (!kiln_formula_numbers(axis->values[i], &(kiln_scope){0}, &numbers[i], 1, NULL)) {
            (void)kiln_refuse(error, "%s may be “%s”, which is not a number.", axis->name,
                              kiln_format_excerpt(axis->values[i]).text);
            return NULL;
        }
        is_real |= strchr(axis->values[i], '.') || numbers[i] != trunc(numbers[i]);
    }
    return keep(self, (kiln_quantity){.stage = (int)stage, .choices = numbers, .is_real = is_real});
}

static kiln_quantity *add_side(kiln_quantities *self, size_t dimension)
{
    const GArray *groups = self->space->work_groups;
    double *sides = kiln_must(kiln_pool_alloc(&self->pool, groups->len, sizeof *sides));
    for (guint i = 0; i < groups->len; i++)
        sides[i] = (double)MAX(g_array_index(groups, kiln_work_group, i).sides[dimension], 1);
    return keep(self, (kiln_quantity){.stage = (int)self->space->define_count, .choices = sides});
}

static kiln_lookup look_up(void *data, const char *name, double *value, kiln_error *error);

static kiln_quantity *add_formula(kiln_quantities *self, const char *text, bool is_c,
                                  kiln_error *error)
{
    const kiln_scope scope = {.number = look_up, .user_data = self};
    kiln_quantity quantity = {.stage = CONSTANT,
                              .formula = kiln_formula_parse(&self->pool, text, &scope, error),
                              .is_real = strchr(text, '.')};
    if (!quantity.formula)
        return NULL;
    quantity.operands =
        kiln_must(kiln_pool_alloc(&self->pool, quantity.formula->length, sizeof(void *)));
    for (size_t i = 0; i < quantity.formula->length; i++) {
        const char *name = quantity.formula->code[i].name;
        if (name && (quantity.operands[i] = g_hash_table_lookup(self->named, name))) {
            quantity.stage = MAX(quantity.stage, quantity.operands[i]->stage);
            quantity.is_real |= quantity.operands[i]->is_real;
        }
        const double number = quantity.formula->code[i].number;
        quantity.is_real |= number != trunc(number);
    }
    quantity.is_whole = is_c && !quantity.is_real;
    return keep(self, quantity);
}

static void refuse_name(const char *name, bool is_side, kiln_error *error)
{
    if (is_side)
        (void)kiln_refuse(error, "“%s” is known only where work-groups are searched or set.", name);
    else
        (void)kiln_refuse(error,
                          "“%s” is not a known name. Constraints know the parameters, numeric "
                          "defines, n, scalar arguments, gx gy gz and lx ly lz.",
                          name);
}

static kiln_quantity *add_name(kiln_quantities *self, const char *name, kiln_error *error)
{
    for (size_t i = 0; i < self->space->define_count; i++)
        if (g_str_equal(self->space->axes[i].name, name))
            return add_define(self, i, error);
    const bool is_side = name[0] == 'l' && name[1] >= 'x' && name[1] <= 'z' && !name[2];
    if (is_side && self->space->work_groups && !kiln_result_argument(self->meanings->untuned, name))
        return add_side(self, (size_t)(name[1] - 'x'));
    const kiln_name_meaning meaning = kiln_meanings_find(self->meanings, name);
    g_autofree char *formula = meaning.formula;
    kiln_quantity *quantity = formula ? add_formula(self, formula, meaning.is_c, error) : NULL;
    if (!formula)
        refuse_name(name, is_side, error);
    else if (!quantity && self->depth == 1)
        kiln_error_prefix(error, "%s stands for “%s”. ", name, kiln_format_excerpt(formula).text);
    return quantity;
}

static kiln_lookup look_up(void *data, const char *name, double *value, kiln_error *error)
{
    kiln_quantities *self = data;
    *value = 0;
    if (g_hash_table_lookup(self->named, name))
        return KILN_NAME_FOUND;
    if (self->depth == KILN_MAX_FORMULA_DEPTH || g_hash_table_contains(self->named, name)) {
        (void)kiln_refuse(error, "%s is defined in a circle, or too deeply.", name);
        return KILN_NAME_FAILED;
    }
    g_hash_table_insert(self->named, g_strdup(name), NULL);
    self->depth++;
    kiln_quantity *quantity = add_name(self, name, error);
    self->depth--;
    if (quantity)
        g_hash_table_insert(self->named, g_strdup(name), quantity);
    else
        g_hash_table_remove(self->named, name);
    return quantity ? KILN_NAME_FOUND : KILN_NAME_FAILED;
}

kiln_quantity *kiln_quantities_add(kiln_quantities *quantities, const char *formula,
                                   kiln_error *error)
{
    return add_formula(quantities, formula, false, error);
}

bool kiln_quantity_stage(const kiln_quantity *quantity, size_t *stage)
{
    *stage = (size_t)MAX(quantity->stage, 0);
    return quantity->stage != CONSTANT;
}

double kiln_quantity_value(const kiln_quantity *quantity)
{
    return quantity->value;
}

size_t kiln_quantities_choose(kiln_quantities *quantities, size_t stage, size_t index)
{
    size_t work = 1;
    for (guint i = 0; i < quantities->stages[stage]->len; i++) {
        kiln_quantity *quantity = quantities->stages[stage]->pdata[i];
        if (quantity->choices)
            quantity->value = quantity->choices[index];
        else
            work += work_out(quantity);
    }
    return work;
}
