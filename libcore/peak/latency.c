/* What a launch costs when its kernel does next to nothing. */
#include "base/host.h"
#include "peak/rig.h"

enum {
    LEAST_LAUNCHES = 5,
    MOST_LAUNCHES = 501,
};

static const uint64_t budget_ns = 100000000;

static bool time_ticks(kiln_rig *rig, kiln_buffer *counter, size_t *launches,
                       kiln_peak_figures *figures, kiln_error *error)
{
    const kiln_rig_launch tick = {rig->floats, "tick", 1, .args = {kiln_arg_buffer(counter)}};
    uint64_t whole[MOST_LAUNCHES];
    uint64_t kernel[MOST_LAUNCHES];
    if (!kiln_rig_try_launch(rig, &tick, NULL, error)) /* PoCL compiles at the first */
        return false;
    const uint64_t deadline = kiln_clock_ns() + budget_ns;
    size_t count = 0;
    for (; count < LEAST_LAUNCHES || (count < MOST_LAUNCHES && kiln_clock_ns() < deadline);
         count++) {
        const uint64_t start = kiln_clock_ns();
        double ns = 0;
        if (!kiln_rig_try_launch(rig, &tick, &ns, error))
            return false;
        whole[count] = kiln_clock_ns() - start;
        kernel[count] = (uint64_t)ns;
    }
    figures->launch_ns = kiln_sort_for_median(whole, count);
    figures->empty_kernel_ns = kiln_sort_for_median(kernel, count);
    *launches = count + 1;
    return true;
}

bool kiln_peak_latency(kiln_rig *rig, kiln_peak_figures *figures, kiln_error *error)
{
    kiln_rig_enter(rig, KILN_PEAK_LATENCY);
    uint32_t counted = 0;
    size_t launches = 0;
    kiln_buffer *counter = kiln_buffer_new(rig->context, sizeof counted, error);
    const bool ok = counter &&
                    kiln_buffer_write(counter, 0, sizeof counted, &counted, KILN_BLOCKING, error) &&
                    time_ticks(rig, counter, &launches, figures, error) &&
                    kiln_buffer_read(counter, 0, sizeof counted, &counted, KILN_BLOCKING, error) &&
                    kiln_rig_check(counted == launches, "the count of its launches", error);
    kiln_buffer_free(counter);
    return ok;
}
