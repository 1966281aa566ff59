#include "workbench/trace/summary.h"

#include "workbench/inside/words.h"

static void describe_writers(const kiln_trace *trace, const kiln_pursuit *pursuit, GString *text)
{
    g_autofree char *last = kiln_writer_describe(trace, &trace->writers[trace->writer_count - 1]);
    if (trace->writes == 1)
        g_string_printf(text, "%s was written by %s.", trace->element, last);
    else
        g_string_printf(text, "%s was written %s%s times, last by %s.", trace->element,
                        pursuit->searched < pursuit->searchable ? "at least " : "",
                        kiln_format_count(trace->writes).text, last);
}

static void describe_absence(const kiln_trace *trace, const kiln_pursuit *pursuit, GString *text)
{
    if (!trace->is_partial)
        g_string_printf(text, "No work-item wrote %s.", trace->element);
    else
        g_string_printf(text, "No writer of %s was found in the %s of %s work-groups that ran.",
                        trace->element, kiln_format_count(pursuit->searched).text,
                        kiln_format_count(pursuit->searchable).text);
    if (trace->who.kernel)
        g_string_append_printf(text, " This is work-item %s, which has its index.",
                               kiln_format_item(trace, trace->who.item).text);
    else if (trace->is_partial)
        g_string_append(text, " Use a smaller size, or name a work-item.");
}

static bool follows(const kiln_work_item *who, const kiln_pursuit *pursuit)
{
    const kiln_step *undone = pursuit->left_undone;
    return undone && who->kernel &&
           (who->launch != pursuit->undone_launch ? who->launch > pursuit->undone_launch
                                                  : &undone->plan->steps[who->step] > undone);
}

/* Why the steps may not be those that went wrong. */
static void add_cautions(const kiln_trace *trace, const kiln_simulation *run, kiln_result *result)
{
    if (!trace->element && run->has_more_launches && trace->who.launch == 0)
        kiln_result_add_note(result, "This is the first launch. Name an element to follow more.");
    kiln_simulation_note_faults(run, result);
}

static void add_notes(kiln_trace *trace, const kiln_pursuit *pursuit, kiln_result *result)
{
    const kiln_simulation *run = pursuit->simulation;
    if (run->spent >= run->limit) {
        trace->is_partial = true;
        kiln_result_add_note(
            result,
            "This is a partial answer: a work-group was still running at the limit "
            "of %s instructions. Look for a loop that never ends, or use a smaller "
            "size.",
            kiln_format_count(run->limit).text);
    }
    if (follows(&trace->who, pursuit)) {
        trace->is_partial = true;
        kiln_result_add_note(
            result,
            "This is a partial answer: there was no time to run all of %s first, so "
            "most of what it writes is missing here. Use a smaller size.",
            pursuit->left_undone->kernel->summary.name);
    }
    if (trace->element && run->has_more_launches) {
        trace->is_partial = true;
        kiln_result_add_note(result,
                             "This is a partial answer: there was time for only %s launch%s. To "
                             "follow the last, use a smaller size or fewer launches.",
                             kiln_format_count(run->launch).text, run->launch == 1 ? "" : "es");
    }
    if (trace->writes > 0 && pursuit->searched < pursuit->searchable)
        kiln_result_add_note(result, "Kiln ran %s of the %s work-groups that could write %s.",
                             kiln_format_count(pursuit->searched).text,
                             kiln_format_count(pursuit->searchable).text,
                             pursuit->quarry.array->name);
    add_cautions(trace, run, result);
}

void kiln_trace_summarize(kiln_trace *trace, const kiln_pursuit *pursuit, kiln_result *result)
{
    trace->is_partial = trace->element ? !trace->writes && pursuit->searched < pursuit->searchable
                                       : !trace->who.kernel;
    add_notes(trace, pursuit, result);
    g_autoptr(GString) text = g_string_new(NULL);
    if (trace->writes > 0)
        describe_writers(trace, pursuit, text);
    else if (trace->element)
        describe_absence(trace, pursuit, text);
    else if (trace->who.kernel)
        g_string_printf(text, "This is work-item %s of %s.",
                        kiln_format_item(trace, trace->who.item).text, trace->who.kernel);
    else
        g_string_assign(text, "That work-item was not reached. Use a smaller size.");
    result->message = kiln_pool_string(kiln_result_pool(result), text->str);
}
