#include "workbench/server/capture.h"

#include "workbench/protocol/message.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

struct kiln_capture {
    int descriptor;
    int original;
    int pipe;
    size_t most_bytes;
    size_t dropped;
    GThread *reader;
};

static void redirect(int descriptor, int to)
{
    (void)fflush(stdout);
    dup2(to, descriptor);
    close(to);
}

static void *read_all(void *data)
{
    kiln_capture *capture = data;
    GString *text = g_string_new(NULL);
    while (kiln_message_receive_bytes(capture->pipe, text)) {
        capture->dropped += text->len - MIN(text->len, capture->most_bytes);
        g_string_truncate(text, capture->most_bytes);
    }
    for (size_t i = 0; i < text->len; i++) /* from a %c of zero */
        if (!text->str[i])
            text->str[i] = ' ';
    return g_string_free(text, FALSE);
}

kiln_capture *kiln_capture_begin(int descriptor, size_t most_bytes)
{
    int ends[2];
    const int original = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
    if (original < 0)
        return NULL;
    if (pipe2(ends, O_CLOEXEC) != 0) {
        close(original);
        return NULL;
    }
    kiln_capture *capture = g_new(kiln_capture, 1);
    *capture = (kiln_capture){descriptor, original, ends[0], .most_bytes = most_bytes};
    redirect(descriptor, ends[1]);
    capture->reader = g_thread_new("capture", read_all, capture);
    return capture;
}

char *kiln_capture_end(kiln_capture *capture, size_t *dropped)
{
    redirect(capture->descriptor, capture->original);
    char *text = g_thread_join(capture->reader);
    *dropped = capture->dropped;
    close(capture->pipe);
    g_free(capture);
    return text;
}
