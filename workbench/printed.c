#include "workbench/printed.h"

#include "base/bounds.h"
#include "base/text.h"
#include "workbench/message.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

struct kiln_capture {
    int descriptor;
    GThread *reader;
};

static void redirect_to(int descriptor)
{
    (void)fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
    close(descriptor);
}

void kiln_capture_silence(void)
{
    redirect_to(open("/dev/null", O_WRONLY | O_CLOEXEC));
}

static void *read_printed(void *data)
{
    const kiln_capture *capture = data;
    GString *text = g_string_new(NULL);
    size_t dropped = 0;
    while (kiln_message_receive_bytes(capture->descriptor, text)) {
        dropped += text->len - MIN(text->len, KILN_MAX_PRINTED_BYTES);
        g_string_truncate(text, KILN_MAX_PRINTED_BYTES);
    }
    for (size_t i = 0; i < text->len; i++) /* from a %c of zero */
        if (!text->str[i])
            text->str[i] = ' ';
    if (dropped)
        g_string_append_printf(text, "\n[%s more were printed and dropped]\n",
                               kiln_format_bytes(dropped).text);
    return g_string_free(text, FALSE);
}

kiln_capture *kiln_capture_begin(void)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    redirect_to(ends[1]);
    kiln_capture *capture = g_new(kiln_capture, 1);
    capture->descriptor = ends[0];
    capture->reader = g_thread_new("printed", read_printed, capture);
    return capture;
}

char *kiln_capture_end(kiln_capture *capture)
{
    kiln_capture_silence();
    char *text = g_thread_join(capture->reader);
    close(capture->descriptor);
    g_free(capture);
    return text;
}
