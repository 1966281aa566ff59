/* Kiln: build, run, time and verify OpenCL kernels.
 *
 * The upper level (experiment.h, result.h, run.h, sample.h) runs a described experiment and checks
 * it. The lower level (device.h, context.h, program.h, buffer.h, launch.h) launches kernels on
 * the caller's own arrays, and routine.h does that with a sample's.
 *
 * Rules for the whole library:
 * - It never prints, exits or aborts, and its only global state is a lock around listing devices.
 * - A call that can fail returns false or NULL and fills its kiln_error, which may be NULL. Other
 *   pointers may be NULL only where their comment says so.
 * - What has a *_free call belongs to whoever made it, and that call takes NULL too. Objects keep
 *   what they need alive, so they may be freed in any order.
 * - Texts and options are borrowed only for the call that they are passed to.
 * - A context and everything made from it belong to one thread at a time. Separate contexts are
 *   independent.
 * - Kernels run inside the calling process: on a CPU device a faulty kernel can crash or hang it.
 *
 * What these headers declare keeps compiling and working in every later release. Structs may gain
 * fields at their end and enums may gain values, so start options from zeros, give each switch a
 * default, and recompile against each release. The archive's other kiln_ symbols are private,
 * and the shared library hides them.
 */
#ifndef KILN_H
#define KILN_H

#include <kiln/buffer.h>
#include <kiln/context.h>
#include <kiln/device.h>
#include <kiln/error.h>
#include <kiln/experiment.h>
#include <kiln/launch.h>
#include <kiln/program.h>
#include <kiln/result.h>
#include <kiln/routine.h>
#include <kiln/run.h>
#include <kiln/sample.h>

#endif
