#include "workbench/server/kept_runs.h"

#include "base/bounds.h"
#include "workbench/protocol/message.h"

static const size_t most_bytes = 512 * KILN_MIB;
static const guint most_runs = 32;

typedef struct {
    size_t ticket;
    kiln_live_run *live;
} kept_run;

void kiln_kept_runs_add(kiln_kept_runs *runs, size_t ticket, kiln_live_run *live)
{
    g_queue_push_head(&runs->newest_first, g_memdup2(&(kept_run){ticket, live}, sizeof(kept_run)));
}

void kiln_kept_runs_trim(kiln_kept_runs *runs)
{
    size_t bytes = 0;
    guint keep = 0;
    for (const GList *link = runs->newest_first.head; link && keep < most_runs;
         link = link->next, keep++)
        if ((bytes += kiln_live_bytes(((const kept_run *)link->data)->live)) > most_bytes)
            break;
    while (runs->newest_first.length > keep) {
        g_autofree kept_run *run = g_queue_pop_tail(&runs->newest_first);
        kiln_live_free(run->live);
    }
}

kiln_live_run *kiln_kept_runs_find(const kiln_kept_runs *runs, size_t ticket, kiln_error *error)
{
    for (const GList *link = runs->newest_first.head; link; link = link->next)
        if (((const kept_run *)link->data)->ticket == ticket)
            return ((const kept_run *)link->data)->live;
    *error = KILN_NO_ARRAYS_ERROR;
    return NULL;
}
