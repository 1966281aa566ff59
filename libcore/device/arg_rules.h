/* Checking a table of arguments before the driver sees it. */
#pragma once

#include <kiln/launch.h>

/* Their kinds and sizes, and the local and constant memory that they take. */
bool kiln_check_args(const kiln_kernel *kernel, const kiln_arg *args, size_t count,
                     kiln_error *error);
