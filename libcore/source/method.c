#include "source/method.h"

#include "source/widen.h"

static void note(const kiln_place *place, void *user_data)
{
    kiln_method *method = user_data;
    const kiln_token token = place->token;
    method->calls_loose_functions |=
        kiln_token_is_among(token, "pow pown powr rootn erf erfc tgamma lgamma");
    method->may_drift |= kiln_token_is_among(token, "for while goto read_imagef") ||
                         kiln_token_starts_with(token, "native_") ||
                         kiln_token_starts_with(token, "half_") ||
                         kiln_token_starts_with(token, "fast_");
    method->swaps |= kiln_token_is_among(token, KILN_WIDEN_SWAPS " atomic_xchg");
}

kiln_method kiln_method_of(kiln_outline *outline, const char *kernel)
{
    kiln_method method = {0};
    kiln_outline_walk(outline, kernel, note, &method);
    return method;
}
