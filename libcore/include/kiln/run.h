/* Running an experiment: build, plan, fill, measure, verify. The experiment is only read, and
 * the result is the caller's to free. Every call here uses the context, which is for one thread at
 * a time. */
#ifndef KILN_RUN_H
#define KILN_RUN_H

#include <kiln/experiment.h>
#include <kiln/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kiln_phase {
    KILN_PHASE_BUILD,
    KILN_PHASE_PLAN, /* working out the arguments, and reading their files */
    KILN_PHASE_FILL,
    KILN_PHASE_REFERENCE, /* the kernel named by "against" is running */
    KILN_PHASE_WARM_UP,   /* the first run, which is not timed */
    KILN_PHASE_MEASURE,
    KILN_PHASE_VERIFY,
} kiln_phase;

/* Told how far the whole run has come, from 0 to 1, on the thread that runs it. It must not use the
 * context. Returning false cancels the run once the queued launches have ended. */
typedef bool (*kiln_progress_fn)(kiln_phase phase, double fraction, void *user_data);

typedef struct kiln_run_options {
    kiln_progress_fn progress;
    void *user_data;
} kiln_run_options;

/* Runs on the context's device and reports every outcome through the result; NULL only when
 * memory runs out. `options` may be NULL. "@FILE" values are read as raw bytes, so .npy, text
 * and PNG files are refused, as are Python functions. The keys "device", "timeout", "every",
 * "save.NAME" and "status" are for front ends and have no effect here. */
kiln_result *kiln_run(kiln_context *context, const kiln_experiment *experiment,
                      const kiln_run_options *options);

/* Builds and plans but launches nothing of the experiment. The status is KILN_BUILT when it is
 * ready to run. */
kiln_result *kiln_inspect(kiln_context *context, const kiln_experiment *experiment);

/* Copies `size` bytes, from `offset` on, of an array as the run left it. Vectors of 3 components
 * come without their padding. */
bool kiln_result_read(const kiln_result *result, const char *array, size_t offset, size_t size,
                      void *data, kiln_error *error);

#ifdef __cplusplus
}
#endif

#endif
