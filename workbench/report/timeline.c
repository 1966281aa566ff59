/* When a captured program's commands ran: a row for each kernel, and for each other activity. */
#include "workbench/report/parts.h"
#include "workbench/result/format.h"

#include <math.h>

enum {
    SLICES = 1000,
    MOST_KERNELS = 24,
    TICKS = 4,
};

typedef struct {
    double start_ns;
    double length_ns;
} period;

static period period_of(const kiln_capture *capture)
{
    double first = INFINITY, last = -INFINITY;
    for (const kiln_captured_span *span = capture->spans;
         span < capture->spans + capture->span_count; span++) {
        first = fmin(first, span->start_ns);
        last = fmax(last, span->start_ns + span->duration_ns);
    }
    return (period){first, fmax(last - first, 1)};
}

static size_t slice_at(period shown, double ns)
{
    return (size_t)CLAMP((ns - shown.start_ns) / shown.length_ns * SLICES, 0, SLICES - 1);
}

/* Commands that share a slice are one mark, so the page stays small. */
static void write_row(GString *html, const kiln_capture *capture, period shown, const char *name,
                      bool is_kernel)
{
    bool is_busy[SLICES + 1] = {false};
    for (const kiln_captured_span *span = capture->spans;
         span < capture->spans + capture->span_count; span++)
        if ((span->activity == KILN_ACTIVITY_LAUNCH) == is_kernel && g_str_equal(span->name, name))
            for (size_t at = slice_at(shown, span->start_ns);
                 at <= slice_at(shown, span->start_ns + span->duration_ns); at++)
                is_busy[at] = true;
    kiln_html_add(html, "<span>%s</span><svg class=\"%s\" role=\"img\" aria-label=\"When %s ran\" ",
                  name, is_kernel ? "kernel" : "other", name);
    g_string_append_printf(html, "viewBox=\"0 0 %d 1\" preserveAspectRatio=\"none\"><path d=\"",
                           SLICES);
    for (size_t at = 0, start = 0; at <= SLICES; at++) {
        if (!is_busy[at] && at > start)
            g_string_append_printf(html, "M%zu 0H%zuV1H%zuZ", start, at, start);
        start = is_busy[at] ? start : at + 1;
    }
    g_string_append(html, "\"/></svg>\n");
}

void kiln_write_timeline(GString *html, const kiln_capture *capture)
{
    const period shown = period_of(capture);
    g_string_append(html, "<div class=\"timeline\">\n");
    for (size_t i = 0; i < MIN(capture->kernel_count, MOST_KERNELS); i++)
        write_row(html, capture, shown, capture->kernels[i].name, true);
    for (size_t i = 0; i < capture->activity_count; i++)
        write_row(html, capture, shown, capture->activities[i].kind, false);
    g_string_append(html, "<span></span><div class=\"ticks quiet\">");
    for (int tick = 0; tick <= TICKS; tick++)
        kiln_html_add(
            html, "<span>%s</span>",
            kiln_format_duration(fmax(shown.start_ns + shown.length_ns * tick / TICKS, 0)).text);
    kiln_html_add(html,
                  "</div>\n</div>\n<p class=\"quiet\">Time since the program's start. A mark is at "
                  "least %s wide. "
                  "To zoom in%s, open " KILN_CAPTURE_TRACE
                  " in Perfetto or chrome://tracing.</p>\n",
                  kiln_format_duration(shown.length_ns / SLICES).text,
                  capture->kernel_count > MOST_KERNELS ? " and see every kernel" : "");
}
