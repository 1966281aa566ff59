/* What a front end and its worker say to each other, over the worker's standard input and output.
 * A message is a line "KIND NUMBER LENGTH", then that many bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    /* Requests. Each gets one final reply. */
    KILN_MESSAGE_LIST_DEVICES, /* the text is empty, or a driver's library that must load */
    KILN_MESSAGE_RUN,          /* a .kiln text; the number is the ticket for its arrays */
    KILN_MESSAGE_INSPECT,      /* a .kiln text; the number is 1 to ask for the driver's code */
    KILN_MESSAGE_EXPORT,       /* a folder, whose length is the number, then a .kiln text */
    KILN_MESSAGE_CHECK,        /* a .kiln text, for a worker whose driver is Oclgrind */
    KILN_MESSAGE_BASELINE,     /* a .kiln text, whose output is kept for the candidates */
    KILN_MESSAGE_CANDIDATE,    /* a .kiln text, whose output must match that */
    KILN_MESSAGE_FETCH,        /* see table.h; the number is a ticket */
    KILN_MESSAGE_REDUCE,       /* see digest/digest.h; the number is a ticket */
    KILN_MESSAGE_SEEK,         /* the text is a launch to move toward; the number is a ticket */
    KILN_MESSAGE_MEASURE_PEAK, /* the text is a device's id */
    /* News along the way. */
    KILN_MESSAGE_PROGRESS, /* the number is a kiln_stage; the text is the fraction done */
    KILN_MESSAGE_PLAN,     /* the result so far, in JSON */
    /* Final replies. */
    KILN_MESSAGE_DEVICES, /* JSON */
    KILN_MESSAGE_RESULT,  /* JSON; also answers any request that failed */
    KILN_MESSAGE_PEAK,    /* JSON */
    KILN_MESSAGE_TABLE,
    KILN_MESSAGE_DIGEST,
    KILN_MESSAGE_REACHED, /* the number is a launch */
} kiln_message_kind;

/* The "setting" of the refusal that a candidate gets from a worker with no baseline. */
#define KILN_NO_BASELINE "baseline"
/* The same for a request whose ticket names no arrays. */
#define KILN_NO_ARRAYS "arrays"

typedef struct {
    kiln_message_kind kind;
    size_t number;
    char *data; /* followed by a zero byte */
    size_t length;
} kiln_message;

typedef enum {
    KILN_MESSAGE_WHOLE,
    KILN_MESSAGE_PARTIAL,
    KILN_MESSAGE_MALFORMED,
} kiln_message_state;

void kiln_message_clear(kiln_message *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_message, kiln_message_clear)

void kiln_message_append(GString *stream, kiln_message_kind kind, size_t number, const void *data,
                         size_t length);

/* Moves the first message out of `stream`, if all of it is there. */
kiln_message_state kiln_message_take(GString *stream, kiln_message *message);

/* One read() onto the end of `stream`. False at the end of the input. */
bool kiln_message_receive_bytes(int descriptor, GString *stream);
