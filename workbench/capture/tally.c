#include "workbench/capture/tally.h"

#include "workbench/experiment/command_line.h"

#include <math.h>
#include <sys/wait.h>

static const char *const activity_kinds[] = {"launch", "upload", "download",
                                             "copy",   "map",    "build"};

typedef struct {
    double ns;
    double launches; /* that it stands for */
} sample;

static gint compare_samples(const void *a, const void *b)
{
    return (((const sample *)a)->ns > ((const sample *)b)->ns) -
           (((const sample *)a)->ns < ((const sample *)b)->ns);
}

static double median(GArray *samples, double launches)
{
    g_array_sort(samples, compare_samples);
    double below = 0;
    for (guint i = 0; i < samples->len; i++)
        if ((below += g_array_index(samples, sample, i).launches) >= launches / 2)
            return g_array_index(samples, sample, i).ns;
    return NAN;
}

static const char *valid(kiln_capture *capture, const char *text)
{
    g_autofree char *mended = g_utf8_make_valid(text, -1);
    return kiln_pool_string(&capture->pool, mended);
}

static kiln_captured_kernel add_up(kiln_capture *capture, const kiln_ledger *ledger, size_t first)
{
    kiln_captured_kernel sum = {.name = valid(capture, ledger->kernels[first].name)};
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(sample));
    size_t timed = 0;
    bool is_sampled = false;
    for (const kiln_ledger_kernel *each = ledger->kernels + first;
         each < ledger->kernels + ledger->kernel_count; each++) {
        if (each->first != first)
            continue;
        const size_t kept = MIN(each->timed, KILN_LEDGER_TIMES);
        for (size_t i = 0; i < kept; i++)
            g_array_append_val(samples,
                               ((sample){each->times[i], (double)each->timed / (double)kept}));
        sum.launches += each->launches;
        sum.total_ns += (double)each->total_ns;
        timed += each->timed;
        is_sampled |= each->is_sampled;
    }
    if (is_sampled)
        kiln_capture_note(
            capture, "The times of %s are estimates: after %s short launches, one in %d was timed.",
            sum.name, kiln_format_count(KILN_LEDGER_ALL_TIMED).text, KILN_LEDGER_STRIDE);
    sum.median_ns = median(samples, (double)timed);
    const double all_ns = (double)ledger->tallies[KILN_ACTIVITY_LAUNCH].total_ns;
    sum.share = all_ns > 0 ? sum.total_ns / all_ns : 0;
    return sum;
}

static int compare_kernels(const void *a, const void *b)
{
    const kiln_captured_kernel *one = a, *other = b;
    return one->total_ns != other->total_ns ? (one->total_ns < other->total_ns ? 1 : -1)
                                            : strcmp(one->name, other->name);
}

static void add_kernels(kiln_capture *capture, const kiln_ledger *ledger)
{
    for (size_t i = 0; i < ledger->kernel_count; i++) {
        if (ledger->kernels[i].named_launches == 0)
            continue;
        const kiln_captured_kernel kernel = add_up(capture, ledger, i);
        KILN_APPEND(&capture->pool, capture->kernels, capture->kernel_count, kernel);
    }
    if (capture->kernel_count > 0)
        qsort(capture->kernels, capture->kernel_count, sizeof *capture->kernels, compare_kernels);
}

static void add_activities(kiln_capture *capture, const kiln_ledger *ledger)
{
    for (kiln_activity kind = KILN_ACTIVITY_UPLOAD; kind < KILN_ACTIVITY_COUNT; kind++) {
        const kiln_ledger_tally *tally = &ledger->tallies[kind];
        const kiln_captured_activity activity = {activity_kinds[kind], tally->count, tally->bytes,
                                                 (double)tally->total_ns};
        if (tally->count > 0)
            KILN_APPEND(&capture->pool, capture->activities, capture->activity_count, activity);
    }
}

static void add_failures(kiln_capture *capture, const kiln_ledger *ledger)
{
    for (const kiln_ledger_failure *each = ledger->failures;
         each < ledger->failures + ledger->failure_count; each++) {
        const kiln_failed_call call = {
            valid(capture, each->call), *each->kernel ? valid(capture, each->kernel) : NULL,
            kiln_cl_error_name(each->code), kiln_cl_error_explanation(each->code), each->count};
        KILN_APPEND(&capture->pool, capture->failures, capture->failure_count, call);
    }
}

static void add_spans(kiln_capture *capture, const kiln_recording *recording)
{
    const kiln_ledger *ledger = recording->ledger;
    const size_t count = MIN(ledger->span_count, KILN_LEDGER_SPANS);
    kiln_captured_span *spans =
        kiln_must(kiln_pool_alloc(&capture->pool, count + 1, sizeof *spans));
    g_autofree const char **names = g_new0(const char *, KILN_LEDGER_KERNELS);
    for (size_t i = 0; i < ledger->kernel_count; i++)
        names[i] = valid(capture, ledger->kernels[i].name);
    for (size_t i = 0; i < count; i++) {
        const kiln_ledger_span *span = &ledger->spans[i];
        spans[i] = (kiln_captured_span){span->activity,
                                        span->activity == KILN_ACTIVITY_LAUNCH
                                            ? names[span->kernel]
                                            : activity_kinds[span->activity],
                                        span->process,
                                        span->lane,
                                        (double)(int64_t)(span->start_ns - recording->start_ns),
                                        (double)span->duration_ns,
                                        span->bytes};
    }
    capture->spans = spans;
    capture->span_count = count;
    if (count < ledger->span_count)
        kiln_capture_note(
            capture, "The timeline has the first %s of %s commands. The totals have all.",
            kiln_format_count(count).text, kiln_format_count(ledger->span_count).text);
}

static const char *explain_silence(const kiln_ledger *ledger)
{
    if (ledger->processes == 0)
        return "Kiln could not get into the program. That happens with one that is linked "
               "statically, is "
               "setuid, or is for another kind of processor.";
    if (!ledger->was_called)
        return "The program made no OpenCL call. It may need an option to use OpenCL; or it "
               "started the process "
               "that does in a container, or with a cleared environment.";
    return ledger->failure_count > 0
               ? "The program called OpenCL, but launched no kernel. The calls that failed may say "
                 "why."
               : "The program called OpenCL, but launched no kernel. It may not have liked the "
                 "devices: OpenCV, "
                 "for one, takes a processor only with OPENCV_OPENCL_DEVICE=:CPU:.";
}

kiln_capture *kiln_capture_tally(const kiln_recording *recording)
{
    const kiln_ledger *ledger = recording->ledger;
    const int status = recording->status;
    kiln_capture *capture = g_new0(kiln_capture, 1);
    g_autofree char *command = kiln_words_quote(recording->request.command);
    capture->command = valid(capture, command);
    capture->exit_status =
        (size_t)(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    capture->signal = WIFEXITED(status) ? NULL : g_strsignal(WTERMSIG(status));
    capture->wall_ns = (double)(recording->end_ns - recording->start_ns);
    add_kernels(capture, ledger);
    add_activities(capture, ledger);
    add_failures(capture, ledger);
    add_spans(capture, recording);
    if (capture->kernel_count == 0)
        kiln_capture_note(capture, "%s", explain_silence(ledger));
    if (ledger->unlisted_launches > 0)
        kiln_capture_note(capture, "%s launches are left out: Kiln follows %s kernels at most.",
                          kiln_format_count(ledger->unlisted_launches).text,
                          kiln_format_count(KILN_LEDGER_KERNELS).text);
    return capture;
}
