/* Choices for generators. The drivers seed them with g_random_set_seed(). */
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline size_t random_below(size_t limit)
{
    return (size_t)g_random_int_range(0, (gint32)limit);
}

static inline bool one_in(size_t times)
{
    return random_below(times) == 0;
}

static inline guint64 random_bits(void)
{
    const guint64 high = g_random_int();
    return high << 32 | g_random_int();
}

/* Any bit pattern, so every magnitude, and now and then NaN. */
static inline double random_double(void)
{
    const guint64 bits = random_bits();
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline const char *pick_from(const char *const *texts)
{
    return texts[random_below(g_strv_length((char **)texts))];
}

#define PICK(...) pick_from((const char *const[]){__VA_ARGS__, NULL})

/* One line of UTF-8, without spaces at its ends, and rich in what formats must escape. */
static inline char *random_line(void)
{
    GString *line = g_string_new(NULL);
    for (size_t left = 1 + random_below(6); left > 0; left--)
        g_string_append(line, PICK("a", "x y", "\"", "\\", "\\n", "#", "=", ";", ",", "[", "]", "{",
                                   "%s", "1e+22.0", "é", "…", "🔥", "'", "p\tq", "\x1B", "-1"));
    return g_string_free(line, FALSE);
}
