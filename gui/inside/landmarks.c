#include "gui/inside/landmarks.h"

#include "model/value.h"

static bool is_on(const kiln_trace_step *step, const char *file, size_t line)
{
    return step->line == line && g_strcmp0(step->file, file) == 0;
}

bool kiln_accesses_share_index(const kiln_traced_access *a, const kiln_traced_access *b)
{
    return a->space == b->space &&
           g_str_equal(kiln_value_format(a->index).text, kiln_value_format(b->index).text);
}

/* Names are not compared, since another kernel may have its own for the array. */
static bool leaves(const kiln_trace_step *step, const kiln_traced_access *read, bool same_value)
{
    for (size_t i = 0; i < step->access_count; i++) {
        const kiln_traced_access *write = &step->accesses[i];
        if (write->kind != KILN_MOVE_READ && kiln_accesses_share_index(write, read) &&
            (!same_value || g_strcmp0(write->value, read->value) == 0))
            return true;
    }
    return false;
}

size_t kiln_trace_find_write(const kiln_trace *trace, const kiln_writer *writer,
                             const kiln_traced_access *read, size_t end)
{
    size_t best = 0;
    int best_likeness = -1;
    for (size_t i = 0; i < MIN(end, trace->step_count); i++) {
        const kiln_trace_step *step = &trace->steps[i];
        if (!is_on(step, writer->file, writer->line))
            continue;
        const int likeness = read ? leaves(step, read, false) + leaves(step, read, true) : 0;
        best = likeness >= best_likeness ? i + 1 : best;
        best_likeness = MAX(likeness, best_likeness);
    }
    return best;
}

size_t kiln_trace_find_fault(const kiln_trace *trace, const char *file, size_t line)
{
    for (size_t i = 0; i < trace->step_count; i++)
        for (size_t k = 0; k < trace->steps[i].access_count; k++)
            if (!trace->steps[i].accesses[k].value &&
                (!file || is_on(&trace->steps[i], file, line)))
                return i + 1;
    return file ? kiln_trace_find_line(trace, file, line, trace->step_count - 1) : 0;
}

size_t kiln_trace_find_line(const kiln_trace *trace, const char *file, size_t line, size_t step)
{
    for (size_t ahead = 1; ahead <= trace->step_count; ahead++)
        if (is_on(&trace->steps[(step + ahead) % trace->step_count], file, line))
            return (step + ahead) % trace->step_count + 1;
    return 0;
}
