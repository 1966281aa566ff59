/* Kiln: build, run, time and verify OpenCL kernels.
 *
 * The upper level (experiment.h, result.h, run.h, sample.h) runs a described experiment and checks
 * it. The lower level (device.h, context.h, program.h, buffer.h, launch.h) launches kernels on
 * the caller's own arrays, and routine.h does that with a sample's.
 *
 * Rules for the whole library:
 * - It never prints, exits or aborts, and has no mutable globals.
 * - A call that can fail returns false or NULL and fills its kiln_error, which may be NULL.
 * - What a *_new, *_open or *_build call returns belongs to the caller. The matching *_free takes
 *   NULL too. Objects keep what they need alive, so they may be freed in any order.
 * - A context and everything made from it belong to one thread at a time. Separate contexts are
 *   independent.
 * - Structs may gain fields at their end. Zero is every option's default, so initialise with {0}.
 * - Kernels run inside the calling process: on a CPU device a faulty kernel can crash or hang it.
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
