/* Properties that several parsers share. */
#pragma once

#include "base/pool.h"
#include "model/type.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

#include <math.h>

/* Up to the first zero byte, with no room to spare, so that a sanitizer sees any read past it. */
static inline char *text_of(const char *bytes, size_t size)
{
    return g_strndup(bytes, strnlen(bytes, size));
}

static inline void assert_utf8(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        g_error("“%s” is not UTF-8", text);
}

/* `error` started out zeroed. Only a quotation of the input may spoil the message's UTF-8. */
static inline void assert_explained(const kiln_error *error, const char *bytes, size_t size)
{
    g_assert_cmpstr(kiln_status_name(error->status), ==, "refused");
    g_assert_cmpstr(error->message, !=, "");
    if (g_utf8_validate_len(bytes, size, NULL))
        assert_utf8(error->message);
}

static inline void assert_same_number(double found, double wanted)
{
    if (found != wanted && !(isnan(found) && isnan(wanted)))
        g_error("%.17g is not %.17g", found, wanted);
}

/* Where a parser reads into an element type, an input's first byte chooses it. */
static inline kiln_type type_from_byte(char byte)
{
    static const size_t widths[] = {1, 2, 3, 4};
    const size_t code = (unsigned char)byte;
    return (kiln_type){(kiln_scalar)(code % KILN_SCALAR_COUNT),
                       .components = widths[code / KILN_SCALAR_COUNT % G_N_ELEMENTS(widths)]};
}
