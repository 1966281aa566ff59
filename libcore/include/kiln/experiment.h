/* What to run, as plain data. Its keys are those of a .kiln file and the command line's long
 * options (docs/options.md): "sample", "size", "arg.x", "expect.y"... An experiment is the
 * caller's to free, and needs no context. One thread may change it, or several may read and run it.
 */
#ifndef KILN_EXPERIMENT_H
#define KILN_EXPERIMENT_H

#include <kiln/error.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_experiment kiln_experiment;

/* NULL when memory runs out. */
kiln_experiment *kiln_experiment_new(void);
kiln_experiment *kiln_experiment_copy(const kiln_experiment *experiment);
void kiln_experiment_free(kiln_experiment *experiment);

/* Copies `value`; NULL removes the setting. An unknown key or a malformed value is refused and
 * changes nothing. Formulas are checked when the experiment runs. */
bool kiln_experiment_set(kiln_experiment *experiment, const char *key, const char *value,
                         kiln_error *error);

/* NULL when unset. Valid until that key is set again. */
const char *kiln_experiment_get(const kiln_experiment *experiment, const char *key);

/* Sets "arg.NAME" or "expect.NAME" to `size` bytes of the caller's memory, laid out as on the
 * device. They are read by each run, so they must last as long as the experiment or a copy of it is
 * run, and may change between runs. */
bool kiln_experiment_set_array(kiln_experiment *experiment, const char *key, const void *data,
                               size_t size, kiln_error *error);

/* A reference does on the host what the kernel is to do, to the arguments that it asks `call` for.
 * What it leaves in those that the kernel may write is expected of the kernel. It is called once in
 * each run, on that thread, and must not use the context. Returning false refuses the run. */
typedef struct kiln_call kiln_call;
typedef bool (*kiln_reference_fn)(kiln_call *call, void *user_data);

/* NULL removes it. */
void kiln_experiment_set_reference(kiln_experiment *experiment, kiln_reference_fn reference,
                                   void *user_data);

/* A copy of an array or a scalar as the kernel first sees it, which lasts for the call. `count`
 * gets its elements, and may be NULL. Gives NULL for a null buffer; and for an unknown name or a
 * lack of memory, which refuse the run. */
void *kiln_call_argument(kiln_call *call, const char *name, size_t *count);

/* Adds a kernel to a pipeline. The step belongs to the experiment, so freeing it does nothing. It
 * takes the keys "kernel", "global", "local", "offset", "arg.NAME", "count.NAME" and "bind.NAME".
 * Steps run in order, and arrays of the same name are the same array. */
kiln_experiment *kiln_experiment_add_step(kiln_experiment *experiment, const char *name,
                                          kiln_error *error);

#ifdef __cplusplus
}
#endif

#endif
