/* The one shape of signal that the window's objects use. */
#pragma once

#include <glib-object.h>

/* With one parameter, or none for G_TYPE_NONE. */
static inline guint kiln_signal_new(const char *name, void *class, GType parameter)
{
    return g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, parameter != G_TYPE_NONE, parameter);
}

/* Calls `handler` with `listener` as its first argument, for as long as that object lives. */
#define kiln_listen(source, signal, handler, listener)                                             \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), listener, G_CONNECT_SWAPPED)
