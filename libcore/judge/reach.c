#include "judge/reach.h"

#include "base/host.h"
#include "base/size.h"
#include "execute/storage.h"
#include "judge/match.h"

#include <string.h>

enum {
    BLOCK = 1024
};

typedef struct {
    const kiln_finding *finding;
    const char *values;
    size_t first;
    size_t ends[KILN_MAX_THREADS]; /* one past the last written component that each part saw */
} slack_job;

static size_t end_of_difference(const char *a, const char *b, size_t count, size_t size)
{
    size_t bytes = memcmp(a, b, count * size) == 0 ? 0 : count * size;
    while (bytes > 0 && a[bytes - 1] == b[bytes - 1])
        bytes--;
    return (bytes + size - 1) / size;
}

static void search_part(size_t part, size_t first, size_t count, void *user_data)
{
    slack_job *job = user_data;
    const kiln_finding *finding = job->finding;
    const size_t size = kiln_scalar_size(finding->array->type.scalar);
    for (size_t at = first; at < first + count; at += BLOCK) {
        const size_t length = kiln_size_min(BLOCK, first + count - at);
        const size_t index = job->first + at;
        double before[BLOCK];
        kiln_contents_fill(&finding->stored->before, index, length, 0, before, NULL);
        size_t end = end_of_difference(job->values + at * size, (const char *)before, length, size);
        /* What only the reference wrote is output too. It never saw the second poison. */
        if (finding->reference.is_recorded && !kiln_finding_is_confirming(finding)) {
            double scratch[BLOCK];
            const char *expected = kiln_expected_values(finding, index, length, scratch, NULL);
            end =
                kiln_size_max(end, end_of_difference(expected, (const char *)before, length, size));
        }
        if (end)
            job->ends[part] = index + end;
    }
}

static bool search_chunk(void *values, size_t first, size_t count, void *user_data,
                         kiln_error *error)
{
    (void)error;
    slack_job *job = user_data;
    job->values = values;
    job->first = first;
    kiln_parallel(count, kiln_parallel_parts(count), search_part, job);
    return true;
}

bool kiln_reach_follow(kiln_finding *finding, kiln_error *error)
{
    slack_job job = {.finding = finding};
    kiln_stream stream = {finding->stored,
                          KILN_ACCESS_READ,
                          finding->count,
                          kiln_stored_whole(finding->stored)->filled - finding->count,
                          search_chunk,
                          &job,
                          0};
    if (stream.count && !kiln_storage_stream(&stream, error))
        return false;
    const size_t components = finding->array->type.components;
    for (size_t i = 0; i < KILN_MAX_THREADS; i++)
        finding->count = kiln_size_max(finding->count, (job.ends[i] + components - 1) / components);
    return true;
}
