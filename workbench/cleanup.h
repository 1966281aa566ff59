/* g_autoptr() for libcore's types. */
#pragma once

#include <glib.h>
#include <kiln/kiln.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_experiment, kiln_experiment_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_result, kiln_result_free)

/* For libcore's constructors, which give NULL when memory runs out. Above libcore that ends the
 * program, as it does for every GLib allocation. */
static inline void *kiln_must(void *allocated)
{
    if (!allocated)
        g_error("Out of memory");
    return allocated;
}
