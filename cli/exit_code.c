#include "cli/exit_code.h"

int exit_code_for(kiln_status status)
{
    static const int codes[] = {
        [KILN_WRONG] = 1,       [KILN_OVERRUN] = 1,      [KILN_UNSAFE] = 1,
        [KILN_REFUSED] = 2,     [KILN_BUILD_FAILED] = 3, [KILN_CRASHED] = 4,
        [KILN_TIMED_OUT] = 4,   [KILN_NO_DEVICE] = 5,    [KILN_UNSUPPORTED] = 5,
        [KILN_CANCELLED] = 130, [KILN_INCONCLUSIVE] = 1,
    };
    return codes[status];
}

int exit_code_for_all(const kiln_status *statuses, size_t count)
{
    int code = 0;
    bool any_supported = false;
    for (size_t i = 0; i < count; i++) {
        const kiln_status status = statuses[i];
        any_supported |= status != KILN_UNSUPPORTED;
        if (status == KILN_CANCELLED || (code == 0 && status != KILN_UNSUPPORTED))
            code = exit_code_for(status);
    }
    return any_supported ? code : exit_code_for(KILN_UNSUPPORTED);
}

int exit_code_for_results(const GPtrArray *results)
{
    g_autofree kiln_status *statuses = g_new(kiln_status, results->len);
    for (guint i = 0; i < results->len; i++)
        statuses[i] = ((const kiln_result *)results->pdata[i])->status;
    return exit_code_for_all(statuses, results->len);
}
