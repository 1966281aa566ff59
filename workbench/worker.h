/* The worker: the only process that loads OpenCL drivers and runs kernels. It is the front end's
 * own program, started again with KILN_WORKER_FLAG. */
#pragma once

#define KILN_WORKER_FLAG "--worker"

/* Call first in main() of any program that uses a kiln_client. In a worker it never returns. */
void kiln_worker_take_over(int argc, char **argv);
