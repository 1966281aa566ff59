/* Assertions that print what Kiln said when they fail. */
#pragma once

#include <glib.h>
#include <kiln/kiln.h>

#define assert_contains(text, phrase)                                                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!strstr((text), (phrase)))                                                             \
            g_error("%s: “%s” lacks “%s”", G_STRLOC, (text), (phrase));                            \
    }                                                                                              \
    G_STMT_END

/* `call` takes `&error`, a kiln_error in scope. */
#define assert_ok(call)                                                                            \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!(call))                                                                               \
            g_error("%s: %s", G_STRLOC, error.message);                                            \
    }                                                                                              \
    G_STMT_END

#define assert_refused(call, phrase)                                                               \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (call)                                                                                  \
            g_error("%s: accepted, not refused with “%s”", G_STRLOC, (phrase));                    \
        assert_contains(error.message, phrase);                                                    \
        g_assert_cmpstr(kiln_status_name(error.status), ==, "refused");                            \
    }                                                                                              \
    G_STMT_END

#define assert_status(result, wanted)                                                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if ((result)->status != (wanted))                                                          \
            g_error("%s: %s, not %s: %s\n%s", G_STRLOC, kiln_status_name((result)->status),        \
                    kiln_status_name(wanted), (result)->message, (result)->build_log);             \
    }                                                                                              \
    G_STMT_END

/* g_assert_cmpmem() does not compile cleanly with -Wconversion. */
#define assert_same_bytes(a, b, size) g_assert_cmpint(memcmp(a, b, size), ==, 0)

/* An experiment from pairs of keys and values. */
#define EXPERIMENT(...) experiment_from_pairs((const char *const[]){__VA_ARGS__, NULL})

static inline kiln_experiment *experiment_from_pairs(const char *const *pairs)
{
    kiln_experiment *experiment = kiln_experiment_new();
    kiln_error error;
    for (; *pairs; pairs += 2)
        assert_ok(kiln_experiment_set(experiment, pairs[0], pairs[1], &error));
    return experiment;
}
