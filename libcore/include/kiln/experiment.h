/* What to run, as plain data. Its keys are those of a .kiln file and the command line's long
 * options (docs/options.md): "sample", "size", "arg.x", "expect.y"... An experiment is the
 * caller's to free, and needs no context. One thread may change it, or several may read and run it.
 */
#ifndef KILN_EXPERIMENT_H
#define KILN_EXPERIMENT_H

#include <kiln/error.h>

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

/* Adds a kernel to a pipeline. The step belongs to the experiment, so freeing it does nothing. It
 * takes the keys "kernel", "global", "local", "offset", "arg.NAME", "count.NAME" and "bind.NAME".
 * Steps run in order, and arrays of the same name are the same array. */
kiln_experiment *kiln_experiment_add_step(kiln_experiment *experiment, const char *name,
                                          kiln_error *error);

#ifdef __cplusplus
}
#endif

#endif
