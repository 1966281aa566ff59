/* An exported program's size, scalar arguments and ranges. Formulas stay formulas, so that a
 * reader sees where each number comes from and can change it. Each variable is declared when it is
 * first needed, which is the order in which the plan worked them out. */
#include "base/size.h"
#include "model/value.h"
#include "plan/rounds.h"
#include "workbench/export/writer.h"

typedef struct {
    kiln_c_writer *writer;
    const kiln_step *step;
} naming;

static const char *declare_global(kiln_c_writer *writer, const kiln_step *step);
static const char *declare_local(kiln_c_writer *writer, const kiln_step *step);

static kiln_c_term size_term(kiln_c_writer *writer)
{
    if (g_hash_table_insert(writer->variables, (void *)"n", (void *)"n"))
        g_string_prepend(
            writer->constants,
            kiln_pool_print(writer->pool, "    const size_t n = %zu;\n", writer->plan->n));
    return kiln_c_variable(writer->pool, "n", KILN_ULONG, (double)writer->plan->n);
}

static kiln_c_term macro_term(kiln_c_writer *writer, const char *name, double value)
{
    const bool whole = kiln_c_is_whole(value);
    const char *key = kiln_pool_print(writer->pool, "#%s", name);
    const char *variable = g_hash_table_lookup(writer->variables, key);
    if (!variable) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        variable = kiln_c_declare(writer, "", lower, "");
        g_hash_table_insert(writer->variables, (void *)key, (void *)variable);
        g_string_append_printf(
            writer->constants, "    const %s %s = %s; /* must equal the kernel's %s */\n",
            whole ? "size_t" : "double", variable, kiln_c_number(writer->pool, value).text, name);
    }
    return kiln_c_variable(writer->pool, variable, whole ? KILN_ULONG : KILN_DOUBLE, value);
}

static kiln_c_term range_term(kiln_c_writer *writer, const kiln_step *step, bool global, size_t d)
{
    const size_t size = (global ? step->range.global : step->range.local)[d];
    if (size == 0)
        return kiln_c_number(writer->pool, 1);
    const char *variable = (global ? declare_global : declare_local)(writer, step);
    return kiln_c_variable(writer->pool, kiln_pool_print(writer->pool, "%s[%zu]", variable, d),
                           KILN_ULONG, (double)size);
}

static kiln_c_term groups_term(kiln_c_writer *writer, const kiln_step *step)
{
    kiln_c_term groups = kiln_c_number(writer->pool, 1);
    for (size_t d = 0; d < step->dimensions; d++) {
        const kiln_c_term global = range_term(writer, step, true, d);
        const kiln_c_term along =
            kiln_c_quotient(writer->pool, global, range_term(writer, step, false, d));
        groups = d == 0 ? along : kiln_c_product(writer->pool, groups, along);
    }
    return groups;
}

/* What has no variable that C could compute with stays a number. */
static kiln_c_term meant_term(kiln_c_writer *writer, kiln_meaning meant, const char *name,
                              double value)
{
    const kiln_c_term number = kiln_c_number(writer->pool, value);
    if (meant.kind == KILN_MEANS_MACRO)
        return macro_term(writer, name, value);
    if (meant.kind == KILN_MEANS_SIZE && value == (double)writer->plan->n)
        return size_term(writer);
    if (!meant.step || meant.step->is_reference)
        return number;
    if (meant.kind == KILN_MEANS_GROUPS)
        return groups_term(writer, meant.step);
    if (!meant.binding)
        return range_term(writer, meant.step, meant.kind == KILN_MEANS_GLOBAL, meant.dimension);
    const kiln_type type = meant.binding->parameter->type;
    return type.opaque || type.scalar == KILN_HALF
               ? number
               : kiln_c_variable(writer->pool, kiln_c_value(writer, meant.step, meant.binding),
                                 type.scalar, value);
}

/* A sample's array, or a scalar of its own that no kernel takes. */
static kiln_c_term declared_term(const naming *self, const kiln_default_argument *declared)
{
    if (!declared->count)
        return kiln_c_step_formula(self->writer, self->step, declared->value);
    const kiln_array *array = kiln_plan_array(self->writer->plan, declared->name);
    return (kiln_c_term){array ? kiln_c_find_array(self->writer, array)->device : "NULL",
                         KILN_BINDS_AS_OPERAND, .kind = KILN_TERM_REAL};
}

static kiln_c_term repeating_term(kiln_c_writer *writer, kiln_meaning meant, const char *name,
                                  double value)
{
    if (!writer->is_in_round)
        return kiln_c_number(writer->pool, value);
    if (meant.binding)
        return kiln_c_as_real(writer->pool, meant_term(writer, meant, name, value));
    return (kiln_c_term){meant.kind == KILN_MEANS_ROUND ? KILN_C_ROUND : KILN_C_TURN,
                         KILN_BINDS_AS_OPERAND, KILN_TERM_SIZE, KILN_MOST_SAMPLE_LAUNCHES,
                         .varies = true};
}

/* Outside the loop, what varies has its first value. Inside, its bounds are unknown. */
static kiln_c_term name_term(void *data, const char *name, double value)
{
    kiln_c_writer *writer = ((const naming *)data)->writer;
    const kiln_meaning meant = kiln_step_meaning(((const naming *)data)->step, name);
    const kiln_default_argument *declared = kiln_defaults_argument(&writer->plan->defaults, name);
    if (declared && meant.kind == KILN_MEANS_NOTHING)
        return declared_term(data, declared);
    if (meant.kind == KILN_MEANS_ROUND || meant.kind == KILN_MEANS_TURN ||
        (meant.binding && kiln_c_is_set_each_round(meant.step, meant.binding)))
        return repeating_term(writer, meant, name, value);
    if (!kiln_meaning_varies(meant))
        return meant_term(writer, meant, name, value);
    if (!writer->is_in_loop)
        return kiln_c_number(writer->pool, value);
    if (meant.kind == KILN_MEANS_LAUNCH)
        return (kiln_c_term){"launch", KILN_BINDS_AS_OPERAND, KILN_TERM_NARROW,
                             (double)writer->plan->launches, .varies = true};
    return kiln_c_as_real(writer->pool, meant_term(writer, meant, name, value));
}

kiln_c_term kiln_c_translate(kiln_c_writer *writer, const kiln_step *step,
                             const kiln_formula *formula, size_t length)
{
    return kiln_c_formula(
        formula, &(kiln_c_scope){writer->pool, name_term, &(naming){writer, step}, length});
}

/* NULL unless the list `text` has a formula at `index`. */
static const kiln_formula *formula_at(kiln_c_writer *writer, const kiln_step *step,
                                      const char *text, size_t index, double *value)
{
    if (!(text = kiln_formula_at(text, index)))
        return NULL;
    const kiln_scope scope = kiln_step_scope(step);
    const kiln_formula *formula = kiln_formula_parse(
        writer->pool, kiln_pool_text(writer->pool, text, kiln_formula_length(text)), &scope, NULL);
    return formula && kiln_formula_evaluate(formula, &(double){0}, 1, value, NULL) ? formula : NULL;
}

kiln_c_term kiln_c_size_from(kiln_c_writer *writer, const kiln_step *step, const char *text,
                             size_t index, size_t size)
{
    double value = 0;
    const kiln_formula *formula = formula_at(writer, step, text, index, &value);
    if (!formula || value != (double)size)
        return kiln_c_number(writer->pool, (double)size);
    kiln_c_term term = kiln_c_size(writer->pool, kiln_c_translate(writer, step, formula, 0));
    term.bound = value;
    return term;
}

kiln_c_term kiln_c_volume_from(kiln_c_writer *writer, const kiln_step *step, const char *text,
                               size_t volume)
{
    size_t shape[3];
    if (!text || !kiln_scope_sizes(kiln_step_scope(step), text, 1, 3, shape, NULL) ||
        kiln_shape_volume(shape) != volume)
        return kiln_c_number(writer->pool, (double)volume);
    kiln_c_term product = kiln_c_size_from(writer, step, text, 0, shape[0]);
    for (size_t d = 1; d < kiln_shape_rank(shape); d++)
        product = kiln_c_product(writer->pool, product,
                                 kiln_c_size_from(writer, step, text, d, shape[d]));
    return product;
}

static const char *literal_value(kiln_c_writer *writer, const kiln_binding *binding)
{
    const kiln_type type = binding->parameter->type;
    const char *items = kiln_c_literals(writer, type.scalar, binding->bytes, type.components);
    if (type.scalar == KILN_HALF) {
        g_auto(GStrv) numbers = g_strsplit(items, ", ", -1);
        g_autofree char *calls = g_strjoinv(", CL_HALF_RTE), cl_half_from_float(", numbers);
        items = kiln_pool_print(writer->pool, "cl_half_from_float(%s, CL_HALF_RTE)", calls);
    }
    return kiln_pool_print(writer->pool,
                           type.opaque           ? "{%s}"
                           : type.components > 1 ? "{{%s}}"
                                                 : "%s",
                           items);
}

static const char *initial_value(kiln_c_writer *writer, const kiln_step *step,
                                 const kiln_binding *binding)
{
    const kiln_type type = binding->parameter->type;
    double value = 0;
    double stored = 0; /* room for any scalar type */
    kiln_value plain;
    const bool may_have_names =
        type.components == 1 && !type.opaque && *kiln_value_read(binding->value, &plain);
    const kiln_formula *formula =
        may_have_names ? formula_at(writer, step, binding->value, 0, &value) : NULL;
    kiln_scalar_store(type.scalar, &value, 1, &stored);
    if (!formula || memcmp(&stored, binding->bytes, kiln_scalar_size(type.scalar)) != 0)
        return literal_value(writer, binding);
    return kiln_c_converted(writer->pool, kiln_c_translate(writer, step, formula, 0), type.scalar);
}

/* Kernels that take the same value under the same name share its variable. */
const char *kiln_c_value(kiln_c_writer *writer, const kiln_step *step, const kiln_binding *binding)
{
    const kiln_type type = binding->parameter->type;
    const char *identity =
        binding->varies || kiln_c_is_set_each_round(step, binding)
            ? kiln_pool_print(writer->pool, "of step %td", step - writer->plan->steps)
            : literal_value(writer, binding);
    const char *key = kiln_pool_print(writer->pool, "%s %s %s", kiln_type_name(type).text,
                                      binding->name, identity);
    const char *variable = g_hash_table_lookup(writer->variables, key);
    if (variable)
        return variable;
    const char *value = initial_value(writer, step, binding);
    variable = kiln_c_declare(writer, "", binding->name, "");
    g_hash_table_insert(writer->variables, (void *)key, (void *)variable);
    if (type.opaque) {
        kiln_c_comment(writer->body, 1, "The bytes of one %s.", binding->parameter->type_name);
        kiln_c_line(writer->body, 1, "const cl_uchar %s[] = %s;", variable, value);
    } else {
        kiln_c_line(writer->body, 1, "const cl_%s %s = %s;", kiln_type_name(type).text, variable,
                    value);
    }
    return variable;
}

static kiln_c_kernel *kernel_of(const kiln_c_writer *writer, const kiln_step *step)
{
    kiln_c_kernel *names = writer->kernels;
    while (names->step != kiln_c_first_of(step))
        names++;
    return names;
}

static void write_sizes(kiln_c_writer *writer, const kiln_step *step, const char *variable,
                        const char *text, const size_t sizes[3])
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t d = 0; d < kiln_shape_rank(step->range.global); d++)
        g_string_append_printf(list, "%s%s", d ? ", " : "",
                               kiln_c_size_from(writer, step, text, d, sizes[d]).text);
    kiln_c_line(writer->body, 1, "const size_t %s[] = {%s};", variable, list->str);
}

static const char *declare_local(kiln_c_writer *writer, const kiln_step *step)
{
    kiln_c_kernel *names = kernel_of(writer, step);
    if (!names->has_local && step->range.local[0])
        write_sizes(writer, step, names->local, kiln_step_setting(step, KILN_KEY_LOCAL, NULL),
                    step->range.local);
    names->has_local = true;
    return names->local;
}

/* A sample's range is what it needs, rounded up to whole work-groups. */
static void write_rounded_range(kiln_c_writer *writer, const kiln_step *step, const char *variable)
{
    const char *text = step->global_shape;
    const char *local = declare_local(writer, step);
    size_t needed[3] = {0};
    (void)kiln_scope_sizes(kiln_step_scope(step), text, 1, 3, needed, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t d = 0; d < kiln_shape_rank(step->range.global); d++) {
        const char *size = kiln_c_size_from(writer, step, text, d, needed[d]).text;
        const char *group = kiln_pool_print(writer->pool, "%s[%zu]", local, d);
        const bool divides = step->range.local[d] <= 1 || g_str_has_suffix(size, group);
        g_string_append(list, d ? ", " : "");
        if (divides && needed[d] == step->range.global[d])
            g_string_append(list, size);
        else
            g_string_append_printf(list, "round_up(%s, %s)", size, group);
    }
    kiln_c_line(writer->body, 1, "const size_t %s[] = {%s};", variable, list->str);
}

static const char *declare_global(kiln_c_writer *writer, const kiln_step *step)
{
    kiln_c_kernel *names = kernel_of(writer, step);
    if (names->has_global)
        return names->global;
    if (step->rounds_up)
        write_rounded_range(writer, step, names->global);
    else
        write_sizes(writer, step, names->global, step->global_shape, step->range.global);
    names->has_global = true;
    return names->global;
}

static void write_range(kiln_c_writer *writer, const kiln_step *step)
{
    declare_local(writer, step);
    declare_global(writer, step);
    const char *offset = kernel_of(writer, step)->offset;
    if (!g_str_equal(offset, "NULL"))
        write_sizes(writer, step, offset, kiln_step_setting(step, KILN_KEY_OFFSET, NULL),
                    step->range.offset);
}

static bool is_due(const kiln_c_writer *writer, bool varies)
{
    return writer->is_in_loop == (varies && writer->plan->launches > 1);
}

static void write_scalars(kiln_c_writer *writer)
{
    for (size_t i = 0; i < writer->kernel_count; i++) {
        const kiln_step *step = writer->kernels[i].step;
        for (size_t k = 0; k < step->kernel->parameter_count; k++)
            if (step->bindings[k].parameter->kind == KILN_PARAMETER_VALUE &&
                is_due(writer, step->bindings[k].varies) &&
                !kiln_c_is_set_each_round(step, &step->bindings[k]))
                kiln_c_value(writer, step, &step->bindings[k]);
    }
}

static void write_ranges(kiln_c_writer *writer)
{
    for (size_t i = 0; i < writer->kernel_count; i++) {
        const kiln_step *step = writer->kernels[i].step;
        if (!is_due(writer, step->range_varies))
            continue;
        declare_local(writer, step);
        if (!kiln_c_follows_round(step, step->global_shape))
            write_range(writer, step);
    }
}

void kiln_c_write_repeating_range(kiln_c_writer *writer, const kiln_step *step)
{
    if (kiln_c_follows_round(step, step->global_shape))
        write_range(writer, step);
}

void kiln_c_write_numbers(kiln_c_writer *writer)
{
    const kiln_plan *plan = writer->plan;
    GString *body = writer->body;
    bool has_scalars = false;
    for (size_t i = 0; i < plan->step_count; i++)
        for (size_t k = 0; k < plan->steps[i].kernel->parameter_count; k++)
            has_scalars |= plan->steps[i].bindings[k].parameter->kind == KILN_PARAMETER_VALUE;
    kiln_c_step(writer, "Choose the problem's size%s",
                has_scalars ? ", and the arguments that are passed by value. Each of those needs "
                              "exactly its parameter's type, which the cl_ types ensure."
                            : ".");
    if (plan->defaults.problem.is_known)
        kiln_c_comment(body, 1,
                       "Kiln chose these kernels for this shape. For another, it may "
                       "choose others: export it again to see.");
    writer->constants_at = body->len;
    write_scalars(writer);
    g_string_append_c(body, '\n');
    kiln_c_comment(body, 1, "The global size counts the work-items in each dimension. %s",
                   plan->step_count > 1 || plan->steps[0].range.local[0]
                       ? "The local size counts those of one work-group, and must divide it."
                       : "The driver will split them into work-groups.");
    write_ranges(writer);
}

void kiln_c_write_varying_numbers(kiln_c_writer *writer)
{
    write_scalars(writer);
    write_ranges(writer);
}
