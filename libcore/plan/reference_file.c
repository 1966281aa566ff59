#include "plan/reference_file.h"

#include "base/bounds.h"
#include "base/pool.h"
#include "model/callee.h"

static const kiln_key inherited[] = {KILN_KEY_DEFINE, KILN_KEY_HEADER};

static kiln_callee callee_of(const kiln_experiment *experiment)
{
    return kiln_callee_parse(kiln_experiment_text(experiment, KILN_KEY_AGAINST, NULL));
}

bool kiln_has_reference_file(const kiln_experiment *experiment)
{
    return callee_of(experiment).kind == KILN_CALLEE_KERNEL_FILE;
}

kiln_experiment *kiln_reference_file_experiment(const kiln_experiment *experiment, bool is_bare)
{
    const kiln_callee callee = callee_of(experiment);
    kiln_pool pool = {0};
    const char *path = kiln_pool_text(
        &pool, kiln_experiment_text(experiment, KILN_KEY_AGAINST, NULL), callee.path_length);
    kiln_experiment *other = kiln_experiment_copy(experiment);
    const bool ok = other && kiln_experiment_put(other, KILN_KEY_SOURCE, NULL, path, NULL) &&
                    kiln_experiment_put(other, KILN_KEY_KERNEL, NULL, callee.name, NULL);
    kiln_pool_clear(&pool);
    if (!ok) {
        kiln_experiment_free(other);
        return NULL;
    }
    kiln_experiment_drop(other, KILN_KEY_CODE);
    kiln_experiment_drop(other, KILN_KEY_AGAINST);
    for (size_t i = 0; is_bare && i < KILN_LENGTH(inherited); i++)
        kiln_experiment_drop(other, inherited[i]);
    return other;
}

bool kiln_reference_file_inherits(const kiln_experiment *experiment)
{
    for (size_t i = 0; i < experiment->setting_count; i++)
        for (size_t k = 0; k < KILN_LENGTH(inherited); k++)
            if (experiment->settings[i].key == inherited[k])
                return true;
    return false;
}
