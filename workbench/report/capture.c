#include "workbench/report/capture.h"

#include "workbench/capture/saving.h"
#include "workbench/capture/tables.h"
#include "workbench/capture/tally.h"
#include "workbench/capture/trace.h"
#include "workbench/report/parts.h"

static void write_list(kiln_page *page, const char *title, char *const *lines)
{
    if (*lines)
        kiln_page_section(page, title);
    for (; *lines; lines++)
        kiln_html_add(page->body, "<p>%s</p>\n", *lines);
}

static void write_times(kiln_page *page, const kiln_capture *capture)
{
    g_autoptr(kiln_grid) kernels = kiln_capture_kernel_grid(capture);
    g_autoptr(kiln_grid) others = kiln_capture_activity_grid(capture);
    if (capture->kernel_count > 0) {
        kiln_page_section(page, "Kernels");
        kiln_html_table(page->body, kernels, "runs");
    }
    if (others) {
        kiln_page_section(page, "Transfers and builds");
        kiln_html_table(page->body, others, "runs");
    }
    if (capture->span_count > 0) {
        kiln_page_section(page, "Timeline");
        kiln_write_timeline(page->body, capture);
    }
}

static bool save_report(const kiln_capture *capture, const char *path, kiln_error *error)
{
    g_autoptr(GString) header = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) contents = g_string_new(NULL);
    g_autofree char *headline = kiln_capture_headline(capture);
    g_autofree char *program = g_strndup(capture->command, strcspn(capture->command, " "));
    g_auto(GStrv) failures = kiln_capture_describe_failures(capture);
    g_auto(GStrv) remarks = kiln_capture_remarks(capture);
    kiln_page page = {body, contents, 0};
    kiln_html_add(header,
                  "<p class=\"kind\">Capture report</p>\n<h1>%s</h1>\n<p class=\"lead\">%s</p>\n",
                  kiln_base_name(program), headline);
    kiln_html_add(body, "<pre class=\"command\">%s</pre>\n", capture->command);
    write_times(&page, capture);
    write_list(&page, "Calls that failed", failures);
    write_list(&page, "Notes", remarks);
    return kiln_page_save(&page, kiln_base_name(program), header->str, path, error);
}

static bool save_json(const kiln_capture *capture, const char *path, kiln_error *error)
{
    g_autofree char *text = kiln_capture_to_json(capture);
    return kiln_file_replace(path, text, strlen(text), error);
}

static void save(kiln_capture *capture, const char *folder, const char *name,
                 bool (*write)(const kiln_capture *, const char *, kiln_error *))
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    kiln_error error;
    if (!write(capture, path, &error))
        kiln_capture_note(capture, "%s", error.message);
}

kiln_capture *kiln_capture_finish(const kiln_recording *recording, kiln_client *client,
                                  const kiln_watch *watch)
{
    const char *folder = recording->request.folder;
    kiln_capture *capture = kiln_capture_tally(recording);
    if (recording->earlier)
        kiln_capture_note(capture, "The earlier capture is now in %s.", recording->earlier);
    save(capture, folder, KILN_CAPTURE_TRACE, kiln_capture_save_trace);
    kiln_capture_save_launches(capture, recording, client, watch);
    save(capture, folder, KILN_CAPTURE_REPORT, save_report);
    save(capture, folder, KILN_CAPTURE_FILE, save_json);
    return capture;
}
