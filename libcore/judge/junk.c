#include "judge/junk.h"

#include "base/host.h"
#include "base/size.h"
#include "execute/rerun.h"
#include "judge/evidence.h"

/* Components that are compared, from the first mismatch on. */
static const size_t stretch = 1024;

static bool may_read_junk(const kiln_finding *finding)
{
    const kiln_array *array = finding->array;
    const kiln_difference worst = finding->ruling.worst;
    return kiln_array_is_poisoned(array) && !finding->is_shuffled &&
           (array->use == KILN_USE_READ || array->before.byte == KILN_LOUD_POISON) &&
           finding->census.changed && finding->census.mismatches > 0 &&
           (worst == KILN_DIFFERENCE_NONE || worst == KILN_DIFFERENCE_MISTAKE);
}

static bool compare(kiln_finding *finding, kiln_execution *other, kiln_error *error)
{
    kiln_execution *own = finding->stored->execution;
    const char *name = finding->array->name;
    const size_t first = finding->census.mismatch_at[0];
    const size_t end = kiln_size_min(first + stretch, kiln_finding_components(finding));
    double *numbers = kiln_pages_new(2 * end * sizeof *numbers, error);
    const bool ok = numbers && kiln_rerun_read(own, name, end, numbers, error) &&
                    kiln_rerun_read(other, name, end, numbers + end, error);
    const double poisons[] = {kiln_rerun_poison(own, name), kiln_rerun_poison(other, name)};
    for (size_t i = first; ok && i < end; i++)
        finding->reads_junk |= kiln_distance(numbers[i], numbers[end + i]) > 0 &&
                               (numbers[i] != poisons[0] || numbers[end + i] != poisons[1]);
    kiln_pages_free(numbers);
    return ok;
}

bool kiln_junk_trace(kiln_finding *finding, kiln_error *error)
{
    if (!may_read_junk(finding))
        return true;
    const kiln_execution *execution = finding->stored->execution;
    /* A second run has had the other poison already. */
    const kiln_rerun_way way = {.flips_poison = !kiln_finding_is_confirming(finding)};
    kiln_rerun rerun;
    const bool ok =
        kiln_rerun_make(&rerun, (kiln_runnable){execution->program, execution->plan, false}, way,
                        execution->progress, error) &&
        compare(finding, rerun.execution, error);
    kiln_rerun_clear(&rerun);
    return ok || !kiln_rerun_is_fatal(error);
}
