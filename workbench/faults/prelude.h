/* What Oclgrind lets pass: an integer divided by zero, a pixel outside its image, and a sampler
 * that does not suit its coordinates. prelude.cl catches these, and signals each by a write that
 * Oclgrind does report (see log.h). It also stops Oclgrind from taking an image's size for unset.
 */
#pragma once

/* "NAME=value" for the environment of a worker, while this process lives. */
const char *kiln_prelude_variable(void);
