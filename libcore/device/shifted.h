/* Passing a pointer at an offset that no sub-buffer can have. */
#pragma once

#include "device/program.h"

/* A kernel that takes the same arguments, and then a ulong for each buffer. It moves the buffer's
 * pointer by so many bytes, and calls `kernel`. It is built once, and belongs to that. */
kiln_kernel *kiln_kernel_shifted(kiln_kernel *kernel, kiln_error *error);
