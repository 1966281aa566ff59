#include "gui/inside/notes.h"

#include "gui/editor/note.h"
#include "gui/inside/landmarks.h"
#include "workbench/inside/words.h"

enum {
    MOST_ACCESSES = 8 /* in one note */
};

static char *describe_line(const kiln_costs *costs, const kiln_line_cost *line)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Line %zu: %.0f%% of the model’s cost, with %.0f%% of the lanes active",
                    line->line, 100 * line->cost_share, 100 * line->active_share);
    for (size_t i = 0; i < costs->access_count; i++) {
        const kiln_access_cost *access = &costs->accesses[i];
        if (access->line != line->line || !g_str_equal(access->file, line->file))
            continue;
        g_autofree char *cost = kiln_access_describe_cost(access);
        g_string_append_printf(text, "\n%s, %s %s: %s", access->array,
                               kiln_address_space_word(access->space), kiln_move_word(access->kind),
                               cost);
    }
    return g_string_free(text, FALSE);
}

GArray *kiln_notes_of_costs(const kiln_costs *costs, const char *file)
{
    GArray *notes = kiln_notes_new();
    for (size_t i = 0; i < costs->line_count; i++) {
        const kiln_line_cost *line = &costs->lines[i];
        if (!g_str_equal(line->file, file))
            continue;
        const double share = line->cost_share > 0 ? line->cost_share : 0;
        const KilnNote note = {line->line, share,
                               line->label     ? g_strdup(line->label)
                               : share < 0.005 ? g_strdup("")
                                               : g_strdup_printf("%.0f%%", 100 * share),
                               describe_line(costs, line), line->label != NULL};
        g_array_append_val(notes, note);
    }
    return notes;
}

static void append_element(GString *text, const kiln_traced_access *access)
{
    g_string_append(text, text->len ? "   " : "");
    kiln_element_append(text, access->array, access->index);
    g_string_append_printf(text, " %s %s",
                           !access->value                   ? "is"
                           : access->kind == KILN_MOVE_READ ? "="
                                                            : ":=",
                           access->value ? access->value : "outside");
}

static bool overwrites(const kiln_trace_step *step, size_t count, const kiln_traced_access *read)
{
    for (const kiln_traced_access *write = step->accesses; write < step->accesses + count; write++)
        if (write->kind != KILN_MOVE_READ && g_str_equal(write->array, read->array) &&
            kiln_accesses_share_index(write, read))
            return true;
    return false;
}

/* What it changed comes first, since the end may be cut. */
static KilnNote note_of_step(const kiln_trace *trace, const kiln_trace_step *step, bool is_current)
{
    g_autofree char *changes = kiln_trace_describe_changes(step);
    GString *text = g_string_new(changes), *tip = g_string_new(changes);
    const size_t count = MIN(step->access_count, MOST_ACCESSES);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *sentence = kiln_traced_access_describe(trace, &step->accesses[i]);
        g_string_append_printf(tip, "%s%s", tip->len ? "\n" : "", sentence);
        if (step->accesses[i].kind != KILN_MOVE_READ)
            append_element(text, &step->accesses[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (step->accesses[i].kind == KILN_MOVE_READ &&
            !overwrites(step, count, &step->accesses[i]))
            append_element(text, &step->accesses[i]);
    return (KilnNote){step->line, NAN, g_string_free(text, FALSE), g_string_free(tip, FALSE),
                      is_current};
}

static bool has_values(const kiln_trace_step *step)
{
    for (size_t i = 0; i < step->change_count; i++)
        if (kiln_variable_is_news(&step->changes[i]))
            return true;
    return step->access_count > 0;
}

GArray *kiln_notes_of_trace(const kiln_trace *trace, size_t step, const char *file)
{
    GArray *notes = kiln_notes_new();
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    for (size_t i = MIN(step + 1, trace->step_count); i-- > 0;) {
        const kiln_trace_step *past = &trace->steps[i];
        if (!has_values(past) || !g_str_equal(past->file, file) ||
            !g_hash_table_add(noted, GSIZE_TO_POINTER(past->line)))
            continue;
        const KilnNote note = note_of_step(trace, past, i == step);
        g_array_append_val(notes, note);
    }
    return notes;
}

int kiln_notes_measure(const GArray *notes)
{
    glong longest = 0;
    for (guint i = 0; i < notes->len; i++)
        longest = MAX(longest, g_utf8_strlen(g_array_index(notes, KilnNote, i).text, -1));
    return (int)longest;
}
