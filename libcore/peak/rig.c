#include "peak/rig.h"

#include "base/error.h"
#include "base/host.h"
#include "device/program.h"
#include "source/launch_rules.h"

#include <math.h>

enum {
    LEAST_TRIES = 2,
    MOST_TRIES = 60,
    MOST_GROWTH = 16,
};

static const unsigned char source[] = {
#include "peak.cl.inc"
    0};

/* Each part's stretch of the progress bar is crossed in about a second. */
static void report(const kiln_rig *rig)
{
    static const double starts[] = {0, 0.1, 0.5, 0.75, 0.98, 1};
    const double within = fmin((double)(kiln_clock_ns() - rig->part_began) / 1.2e9, 1);
    const double start = starts[rig->part];
    if (rig->progress)
        rig->progress(rig->part, start + (starts[rig->part + 1] - start) * within, rig->user_data);
}

void kiln_rig_enter(kiln_rig *rig, kiln_peak_part part)
{
    rig->part = part;
    rig->part_began = kiln_clock_ns();
    report(rig);
}

static kiln_program *build(const kiln_rig *rig, const char *precision, kiln_error *error)
{
    char options[128];
    kiln_print(options, sizeof options, "-D READ_BYTES=%zu -D ROUND_STEPS=%d%s%s", rig->read_bytes,
               KILN_PEAK_ROUND_STEPS, rig->for_cpu ? " -D FOR_CPU" : "", precision);
    report(rig);
    return kiln_program_build(rig->context, (const char *)source,
                              &(kiln_build_options){.options = options}, NULL, error);
}

bool kiln_rig_build(kiln_rig *rig, kiln_error *error)
{
    rig->device = kiln_context_device(rig->context);
    rig->for_cpu = rig->device->type == KILN_DEVICE_CPU && !rig->device->emulated;
    /* In a larger group PoCL would keep each work-item's numbers in memory, not in registers. */
    rig->group = rig->for_cpu ? 1 : 256;
    /* One work-group's reading is the smallest array, which a simulator needs to be small. */
    rig->read_bytes = rig->for_cpu ? 256 * 1024 : rig->device->emulated ? 256 : 4096;
    kiln_rig_enter(rig, KILN_PEAK_BUILD);
    return (rig->floats = build(rig, "", error)) &&
           (!rig->device->has_doubles || (rig->doubles = build(rig, " -D DOUBLE", error)));
}

void kiln_rig_clear(kiln_rig *rig)
{
    kiln_program_free(rig->floats);
    kiln_program_free(rig->doubles);
}

bool kiln_rig_try_launch(kiln_rig *rig, const void *launch, double *ns, kiln_error *error)
{
    const kiln_rig_launch *self = launch;
    kiln_kernel *kernel = kiln_program_kernel(self->program, self->kernel, error);
    if (!kernel)
        return false;
    kiln_range range = {{self->work_items}, .local = {rig->group}};
    kiln_fit_work_group(kernel->signature, kiln_context_device(kernel->program->context),
                        range.global, range.local);
    kiln_profile profile;
    if (!kiln_launch(kernel, self->args, kernel->signature->parameter_count, &range, error) ||
        !kiln_context_finish(rig->context, &profile, error))
        return false;
    if (ns)
        *ns = (double)profile.kernel;
    return true;
}

bool kiln_rig_fastest(kiln_rig *rig, kiln_try_fn try, const void *what, double seconds,
                      kiln_fastest *fastest, kiln_error *error)
{
    const uint64_t deadline = kiln_clock_ns() + (uint64_t)(seconds * 1e9);
    *fastest = (kiln_fastest){INFINITY, 0};
    while (fastest->tries < LEAST_TRIES ||
           (fastest->tries < MOST_TRIES && kiln_clock_ns() < deadline)) {
        double ns = 0;
        if (!try(rig, what, &ns, error))
            return false;
        fastest->ns = fmin(fastest->ns, fmax(ns, 1)); /* a coarse timer can say 0 */
        fastest->tries++;
        report(rig);
    }
    return true;
}

size_t kiln_rig_growth(double ns, double wanted_ns)
{
    size_t growth = 1;
    while (growth < MOST_GROWTH && 2 * (double)growth * ns <= wanted_ns)
        growth *= 2;
    return growth;
}

bool kiln_rig_check(bool right, const char *what, kiln_error *error)
{
    return right || kiln_fail(error, KILN_WRONG,
                              "The device got %s wrong, so its speed would mean nothing. The "
                              "driver or the hardware is at fault.",
                              what);
}
