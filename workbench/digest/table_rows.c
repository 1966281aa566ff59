#include "workbench/digest/table_rows.h"

#include "judge/elements.h"
#include "run/live.h"

enum {
    MOST_INPUTS = 6,
    MOST_WIDE_COLUMNS = 16,
};

/* One number of each row: of an input, or one component of a field. */
typedef struct {
    kiln_finding *finding;
    size_t component;
} column;

static bool is_aligned(const kiln_finding *input, const kiln_finding *output)
{
    return kiln_finding_components(input) == kiln_finding_components(output);
}

/* Its number belongs to each component of the output's element. */
static bool has_one_for_each(const kiln_finding *input, const kiln_finding *output)
{
    return input->count == output->count && input->array->type.components == 1;
}

static void add_inputs(GArray *columns, const kiln_live_run *run, const kiln_finding *output,
                       bool aligned, size_t most)
{
    for (size_t i = 0; i < kiln_plan_all_arrays(run->plan) && columns->len < most; i++) {
        const column input = {.finding = &run->judge->findings[i]};
        const kiln_array *array = input.finding->array;
        if (!kiln_array_is_poisoned(array) && !kiln_array_field_count(array) &&
            g_utf8_validate(array->name, -1, NULL) && aligned == is_aligned(input.finding, output))
            g_array_append_val(columns, input);
    }
}

static void make_room(kiln_table *table, const GArray *columns, bool names_components)
{
    table->input_count = columns->len;
    table->input_values = g_new(kiln_value, table->row_count * columns->len);
    table->inputs = g_new0(char *, (size_t)columns->len + 1);
    for (guint k = 0; k < columns->len; k++) {
        const column *one = &g_array_index(columns, column, k);
        g_autofree char *name = g_utf8_make_valid(one->finding->array->name, -1);
        table->inputs[k] = names_components && one->finding->array->type.components > 1
                               ? g_strdup_printf("%s[%zu]", name, one->component)
                               : g_steal_pointer(&name);
    }
}

static bool read_beside_inputs(kiln_table *table, const kiln_live_run *run, kiln_finding *output,
                               bool is_wide, kiln_error *error)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(column));
    add_inputs(columns, run, output, true, MOST_INPUTS);
    add_inputs(columns, run, output, false, is_wide ? MOST_WIDE_COLUMNS : 0);
    make_room(table, columns, false);
    for (guint k = 0; k < columns->len; k++) {
        const kiln_finding *input = g_array_index(columns, column, k).finding;
        const size_t share = has_one_for_each(input, output) ? output->array->type.components : 1;
        for (size_t i = 0; i < table->row_count; i++)
            table->input_values[i * columns->len + k] =
                kiln_element_before(input, table->rows[i].index / share);
    }
    return kiln_elements_fetch(output, table->rows, table->row_count, error);
}

/* False when some had to be left out. */
static bool add_fields(GArray *columns, kiln_finding *whole)
{
    for (size_t i = 0; i < kiln_array_field_count(whole->array); i++) {
        column field = {.finding = whole + whole->array->fields_ahead + i};
        for (; field.component < field.finding->array->type.components; field.component++) {
            if (columns->len == MOST_WIDE_COLUMNS)
                return false;
            g_array_append_val(columns, field);
        }
    }
    return true;
}

static bool read_field(kiln_table *table, size_t k, column field, bool may_vouch, kiln_error *error)
{
    g_autofree kiln_element *own = g_new0(kiln_element, table->row_count);
    for (size_t i = 0; i < table->row_count; i++)
        own[i].index =
            table->rows[i].index * field.finding->array->type.components + field.component;
    if (!kiln_elements_fetch(field.finding, own, table->row_count, error))
        return false;
    for (size_t i = 0; i < table->row_count; i++) {
        table->input_values[i * table->input_count + k] = own[i].value;
        table->rows[i].mismatch |= own[i].mismatch;
        if (may_vouch && own[i].expected.kind != KILN_VALUE_NONE)
            table->rows[i].expected = own[i].expected;
    }
    return true;
}

static bool read_structs(kiln_table *table, kiln_finding *whole, kiln_error *error)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(column));
    const bool has_all = add_fields(columns, whole);
    make_room(table, columns, true);
    bool ok = true;
    for (guint k = 0; ok && k < columns->len; k++)
        ok = read_field(table, k, g_array_index(columns, column, k), has_all, error);
    return ok;
}

kiln_table *kiln_table_gather(const kiln_live_run *run, const kiln_table_request *request,
                              kiln_error *error)
{
    kiln_finding *finding = kiln_live_find(run, request->array, error);
    if (!finding)
        return NULL;
    g_autoptr(kiln_table) table = g_new0(kiln_table, 1);
    table->rows = g_new0(kiln_element, request->count);
    table->row_count = request->count;
    for (size_t i = 0; i < request->count; i++)
        table->rows[i].index = request->indices[i];
    const bool ok = request->is_wide && kiln_array_field_count(finding->array)
                        ? read_structs(table, finding, error)
                        : read_beside_inputs(table, run, finding, request->is_wide, error);
    return ok ? g_steal_pointer(&table) : NULL;
}
