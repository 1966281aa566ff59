#include "gui/results/output_row.h"

#include "model/value.h"

struct _KilnOutputRow {
    GObject parent;
    kiln_element element;
    bool is_undecided;
    kiln_value *inputs;
    size_t input_count;
};

G_DEFINE_FINAL_TYPE(KilnOutputRow, kiln_output_row, G_TYPE_OBJECT)

KilnOutputRow *kiln_output_row_new(const kiln_table *table, size_t position, bool is_undecided)
{
    KilnOutputRow *self = g_object_new(KILN_TYPE_OUTPUT_ROW, NULL);
    self->element = table->rows[position];
    self->is_undecided = is_undecided;
    self->input_count = table->input_count;
    if (table->input_count > 0)
        self->inputs = g_memdup2(&table->input_values[position * table->input_count],
                                 table->input_count * sizeof *self->inputs);
    return self;
}

static KilnCell read_check(const kiln_element *element, bool is_undecided)
{
    if (element->mismatch && is_undecided)
        return (KilnCell){{"Differs"}, kiln_status_look(KILN_INCONCLUSIVE)};
    if (element->mismatch)
        return (KilnCell){{"Wrong"}, kiln_status_look(KILN_WRONG)};
    if (element->expected.kind != KILN_VALUE_NONE)
        return (KilnCell){{"Matches"}, kiln_status_look(KILN_VERIFIED)};
    return (KilnCell){0};
}

KilnCell kiln_output_row_read(void *row, int column)
{
    const KilnOutputRow *self = row;
    const kiln_element *element = &self->element;
    const size_t input = (size_t)column - KILN_OUTPUT_INPUTS;
    switch (column) {
    case KILN_OUTPUT_INDEX: return (KilnCell){.label = kiln_format_count(element->index)};
    case KILN_OUTPUT_VALUE:
        return (KilnCell){.label = element->value.kind == KILN_VALUE_NONE
                                       ? (kiln_label){"unwritten"}
                                       : kiln_value_format(element->value)};
    case KILN_OUTPUT_EXPECTED: return (KilnCell){.label = kiln_value_format(element->expected)};
    case KILN_OUTPUT_CHECK: return read_check(element, self->is_undecided);
    default:
        return input < self->input_count
                   ? (KilnCell){.label = kiln_value_format(self->inputs[input])}
                   : (KilnCell){0};
    }
}

static void finalize(GObject *object)
{
    g_free(KILN_OUTPUT_ROW(object)->inputs);
    G_OBJECT_CLASS(kiln_output_row_parent_class)->finalize(object);
}

static void kiln_output_row_class_init(KilnOutputRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void kiln_output_row_init(G_GNUC_UNUSED KilnOutputRow *self)
{
}
