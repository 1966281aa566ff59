/* What Oclgrind lets pass: an integer divided by zero, a pixel outside its image, and a sampler
 * that does not suit its coordinates. prelude.cl catches these, and signals each by a write that
 * Oclgrind does report (see log.h). It also stops Oclgrind from taking an image's size for unset.
 */
#pragma once

/* Set for a worker that is to be a checker. */
#define KILN_PRELUDE_VARIABLE "KILN_WORKER_CHECKS"

/* As such a worker starts. In any other it does nothing. */
void kiln_prelude_install(void);
