#include "base/error.h"

#include "base/bounds.h"

#include <string.h>
#include <strings.h>

static const char *const status_names[] = {
    [KILN_RAN] = "ran",
    [KILN_VERIFIED] = "verified",
    [KILN_BUILT] = "built",
    [KILN_WRONG] = "wrong",
    [KILN_OVERRUN] = "overrun",
    [KILN_UNSAFE] = "unsafe",
    [KILN_REFUSED] = "refused",
    [KILN_BUILD_FAILED] = "build-failed",
    [KILN_CRASHED] = "crashed",
    [KILN_TIMED_OUT] = "timed-out",
    [KILN_NO_DEVICE] = "no-device",
    [KILN_UNSUPPORTED] = "unsupported",
    [KILN_CANCELLED] = "cancelled",
    [KILN_INCONCLUSIVE] = "inconclusive",
};

const char *kiln_status_name(kiln_status status)
{
    return (size_t)status < KILN_LENGTH(status_names) ? status_names[status] : "unknown";
}

bool kiln_status_parse(const char *name, kiln_status *status)
{
    for (size_t i = 0; i < KILN_LENGTH(status_names); i++) {
        if (strcasecmp(name, status_names[i]) == 0) {
            *status = (kiln_status)i;
            return true;
        }
    }
    return false;
}

bool kiln_status_is_success(kiln_status status)
{
    return status == KILN_RAN || status == KILN_VERIFIED || status == KILN_BUILT;
}

void kiln_error_set(kiln_error *error, kiln_status status, const char *format, ...)
{
    if (!error)
        return;
    kiln_error fresh = {.status = status}; /* the arguments may point into *error */
    va_list args;
    va_start(args, format);
    kiln_vprint(fresh.message, sizeof fresh.message, format, args);
    va_end(args);
    *error = fresh;
}

void kiln_error_append(kiln_error *error, const char *format, ...)
{
    if (!error)
        return;
    const size_t used = strlen(error->message);
    va_list args;
    va_start(args, format);
    kiln_vprint(error->message + used, sizeof error->message - used, format, args);
    va_end(args);
}

void kiln_error_prefix(kiln_error *error, const char *format, ...)
{
    if (!error)
        return;
    const kiln_error cause = *error;
    va_list args;
    va_start(args, format);
    kiln_vprint(error->message, sizeof error->message, format, args);
    va_end(args);
    kiln_error_append(error, "%s", cause.message);
}

void kiln_error_blame(kiln_error *error, const char *key, const char *name)
{
    if (error && !error->setting[0])
        kiln_print(error->setting, sizeof error->setting, "%s%s%s", key, name ? "." : "",
                   name ? name : "");
}
