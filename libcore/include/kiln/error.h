/* How things end: outcomes, errors, and OpenCL's codes in plain words. Nothing here needs freeing,
 * and all of it is safe from any thread. */
#ifndef KILN_ERROR_H
#define KILN_ERROR_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kiln_status {
    KILN_RAN,          /* finished, with no reference to match */
    KILN_VERIFIED,     /* matched its reference */
    KILN_BUILT,        /* built and not launched: see kiln_inspect() */
    KILN_WRONG,        /* differs from its reference, or changed a const input */
    KILN_OVERRUN,      /* wrote outside a buffer */
    KILN_UNSAFE,       /* only from `kiln check`: the checker found a fault */
    KILN_REFUSED,      /* bad input, or past a limit */
    KILN_BUILD_FAILED, /* the compiler rejected the source */
    KILN_CRASHED,      /* the kernel or the driver failed; the context may be unusable */
    KILN_TIMED_OUT,    /* only from the programs, which can end a kernel */
    KILN_NO_DEVICE,    /* there is none to run on */
    KILN_UNSUPPORTED,  /* the device lacks what the kernel needs */
    KILN_CANCELLED,    /* by the progress function */
    KILN_INCONCLUSIVE, /* it did not match, and a guess or the tolerance may be at fault */
} kiln_status;

/* Filled by a call that fails and untouched otherwise. It owns nothing. */
typedef struct kiln_error {
    kiln_status status;
    int cl_code;       /* the OpenCL code behind the failure, or 0 */
    char setting[96];  /* the experiment's key that is at fault, such as "arg.x", or "" */
    char message[768]; /* UTF-8 sentences for people; the wording may change */
} kiln_error;

/* The word used in JSON, such as "build-failed". Static. */
const char *kiln_status_name(kiln_status status);

/* True for KILN_RAN, KILN_VERIFIED and KILN_BUILT. */
bool kiln_status_is_success(kiln_status status);

/* "CL_INVALID_WORK_GROUP_SIZE" for -54, and what that usually means. Static, never NULL. */
const char *kiln_cl_error_name(int code);
const char *kiln_cl_error_explanation(int code);

#ifdef __cplusplus
}
#endif

#endif
