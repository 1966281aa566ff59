/* The stated limits (docs/options.md). Input past one is refused before any work is done. */
#pragma once

#include <stddef.h>

#define KILN_MIB ((size_t)1 << 20)

#define KILN_MAX_SIZE ((size_t)1 << 48)
#define KILN_MAX_SOURCE_BYTES (8 * KILN_MIB) /* with its headers */
#define KILN_MAX_HEADERS ((size_t)256)
#define KILN_MAX_OPTIONS_LENGTH ((size_t)16384)
#define KILN_MAX_FORMULA_LENGTH ((size_t)4096)
#define KILN_MAX_FORMULA_DEPTH ((size_t)64)
#define KILN_MAX_NAME_LENGTH ((size_t)80)
#define KILN_MAX_FIELDS ((size_t)256) /* of a struct; one with more is only bytes */
#define KILN_MAX_STRUCT_NUMBERS ((size_t)1 << 20)
#define KILN_MAX_SETTINGS ((size_t)1024)
#define KILN_MAX_STEPS ((size_t)64)
#define KILN_MAX_LAUNCHES ((size_t)10000000)
#define KILN_USUAL_CAP ((size_t)10000) /* of launches, for "until" */
#define KILN_MAX_REPEATS ((size_t)100000)
#define KILN_MAX_TIMEOUT_SECONDS ((size_t)1000000)
#define KILN_MAX_PARAMS ((size_t)16)
#define KILN_MAX_PARAM_VALUES ((size_t)256)
#define KILN_MAX_PARAM_COMBINATIONS ((size_t)1000000000)
#define KILN_MAX_DIAGNOSTICS ((size_t)200)
#define KILN_MAX_DATA_FILE_BYTES (65536 * KILN_MIB)
#define KILN_MAX_IMAGE_SIDE ((size_t)32768)
#define KILN_MAX_EXPERIMENT_BYTES (32 * KILN_MIB)
#define KILN_MAX_PRINTED_BYTES ((size_t)65536)
#define KILN_MAX_SHOWN_ELEMENTS ((size_t)1000000)

#define KILN_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
