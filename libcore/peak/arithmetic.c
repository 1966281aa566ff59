/* FLOP/s: multiply-adds on numbers that never leave the registers. */
#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "peak/rig.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    VECTOR_BYTES = 64,
    /* Far below the 65,535 at which llvmpipe ends a loop, and every total fits a float exactly. */
    MOST_ROUNDS = 256,
    MOST_WORK_ITEMS = 1 << 24,
};

/* Long beside a launch's overhead, and short enough to fit between another program's turns. */
static const double wanted_ns = 8e6;
static const double audition_seconds = 0.04;
static const double final_seconds = 0.3;

typedef struct {
    bool doubles;
    size_t vectors; /* for each work-item; it names the kernel */
    uint32_t rounds;
    size_t work_items;
    double gflop_per_s;
} workload;

static size_t real_bytes(const workload *work)
{
    return work->doubles ? sizeof(double) : sizeof(float);
}

static size_t lanes(const workload *work)
{
    return VECTOR_BYTES / real_bytes(work);
}

static size_t steps(const workload *work)
{
    return (size_t)work->rounds * KILN_PEAK_ROUND_STEPS;
}

/* Each number ends at its start, which start() in the kernels' source gives, plus its steps. */
static bool totals_are_right(const workload *work, const void *totals)
{
    size_t first_total = 0;
    for (size_t vector = 0; vector < work->vectors; vector++)
        for (size_t lane = 0; lane < lanes(work); lane++)
            first_total += lane + 16 * vector + steps(work);
    for (size_t i = 0; i < work->work_items; i++) {
        const size_t predicted = first_total + i % 256 * lanes(work) * work->vectors;
        if ((work->doubles ? ((const double *)totals)[i] : ((const float *)totals)[i]) !=
            (double)predicted)
            return false;
    }
    return true;
}

static bool time_launches(kiln_rig *rig, const workload *work, kiln_buffer *totals, double seconds,
                          kiln_fastest *fastest, kiln_error *error)
{
    static const double double_one = 1;
    static const float float_one = 1;
    char kernel[32];
    kiln_print(kernel, sizeof kernel, "multiply_add_%zu", work->vectors);
    const void *one = work->doubles ? (const void *)&double_one : &float_one;
    const kiln_rig_launch launch = {
        work->doubles ? rig->doubles : rig->floats, kernel, work->work_items,
        .args = {kiln_arg_buffer(totals), kiln_arg_value(one, real_bytes(work)),
                 kiln_arg_value(&work->rounds, sizeof work->rounds)}};
    return kiln_rig_fastest(rig, kiln_rig_try_launch, &launch, seconds, fastest, error);
}

/* Times and checks the workload, and keeps its best rate so far. */
static bool run(kiln_rig *rig, workload *work, double seconds, double *ns, kiln_error *error)
{
    const size_t size = work->work_items * real_bytes(work);
    void *totals = calloc(size, 1);
    if (!totals)
        return kiln_fail_memory(error);
    kiln_buffer *buffer = kiln_buffer_new(rig->context, size, error);
    kiln_fastest fastest;
    const bool ok = buffer && kiln_buffer_write(buffer, 0, size, totals, KILN_BLOCKING, error) &&
                    time_launches(rig, work, buffer, seconds, &fastest, error) &&
                    kiln_buffer_read(buffer, 0, size, totals, KILN_BLOCKING, error) &&
                    kiln_rig_check(totals_are_right(work, totals), "its multiply-adds", error);
    kiln_buffer_free(buffer);
    free(totals);
    if (!ok)
        return false;
    const size_t multiply_adds = work->work_items * work->vectors * lanes(work) * steps(work);
    work->gflop_per_s = fmax(work->gflop_per_s, 2 * (double)multiply_adds / fastest.ns);
    *ns = fastest.ns;
    return true;
}

/* From one round in one work-group for each compute unit: longer loops first, then more groups. */
static bool grow(kiln_rig *rig, workload *work, kiln_error *error)
{
    work->rounds = 1;
    work->work_items = rig->group * kiln_size_max(rig->device->compute_units, 1);
    for (;;) {
        double ns = 0;
        if (!run(rig, work, 0, &ns, error))
            return false;
        size_t growth = kiln_rig_growth(ns, 1.5 * wanted_ns);
        if (growth < 2 || work->work_items * growth > MOST_WORK_ITEMS)
            return true;
        for (; growth > 1 && work->rounds < MOST_ROUNDS; growth /= 2)
            work->rounds *= 2;
        work->work_items *= growth;
    }
}

/* A CPU's kernels run in this process, so its processor time shows how many cores it really got. */
static bool run_final(kiln_rig *rig, workload *work, kiln_peak_figures *figures, kiln_error *error)
{
    const clock_t used_before = clock();
    const uint64_t start = kiln_clock_ns();
    double ns = 0;
    if (!run(rig, work, final_seconds, &ns, error))
        return false;
    const double used_ns = (double)(clock() - used_before) * 1e9 / CLOCKS_PER_SEC;
    const double cores = used_ns / (double)(kiln_clock_ns() - start);
    figures->crowded |= rig->for_cpu && cores < 0.6 * (double)rig->device->compute_units;
    *(work->doubles ? &figures->double_gflop_per_s : &figures->gflop_per_s) = work->gflop_per_s;
    return true;
}

static bool measure(kiln_rig *rig, bool doubles, kiln_peak_figures *figures, kiln_error *error)
{
    static const size_t cpu_forms[] = {3, 6, 12, 0};
    static const size_t gpu_forms[] = {1, 0};
    workload best = {0};
    double ns = 0;
    for (const size_t *form = rig->for_cpu ? cpu_forms : gpu_forms; *form; form++) {
        workload work = {doubles, .vectors = *form};
        if (!grow(rig, &work, error) || !run(rig, &work, audition_seconds, &ns, error))
            return false;
        if (best.vectors == 0 || work.gflop_per_s > best.gflop_per_s)
            best = work;
    }
    return run_final(rig, &best, figures, error);
}

bool kiln_peak_arithmetic(kiln_rig *rig, kiln_peak_figures *figures, kiln_error *error)
{
    kiln_rig_enter(rig, KILN_PEAK_ARITHMETIC);
    figures->double_gflop_per_s = NAN;
    return measure(rig, false, figures, error) &&
           (!rig->doubles || measure(rig, true, figures, error));
}
