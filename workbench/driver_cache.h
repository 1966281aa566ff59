/* PoCL compiles through files in its cache folder. When it cannot write them it shows no device,
 * fails the build with no reason, or ends the process. */
#pragma once

#include <kiln/context.h>

/* As PoCL chooses it. */
char *kiln_pocl_cache_folder(void);

/* The errno with which a build would fail to write there; 0 when it would not. */
int kiln_pocl_cache_fault(const char *folder);
const char *kiln_pocl_cache_remedy(int fault);

/* Passes on what kiln_context_open() gave, unless its driver could build nothing: then it gives
 * NULL and says why. For one thread only. */
kiln_context *kiln_driver_cache_vet(kiln_context *context, kiln_error *error);
