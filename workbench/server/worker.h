/* The worker: the only process that loads OpenCL drivers and runs kernels. It is the front end's
 * own program, started again with KILN_WORKER_FLAG. */
#pragma once

#define KILN_WORKER_FLAG "--worker"

/* Where it looks for the linker, which PoCL needs, when PATH has none. */
#define KILN_WORKER_SPARE_PATH "/usr/bin:/bin"

/* Call first in main() of any program that uses a kiln_client. In a worker it never returns. */
void kiln_worker_take_over(int argc, char **argv);
