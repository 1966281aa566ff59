#include "gui/results/mismatches.h"

typedef struct {
    kiln_client *client;
    const KilnMismatchSearch *search;
    const kiln_watch *watch;
    GArray *found;
    size_t most;
    bool from_end;
} Seeker;

static bool wants_more(const Seeker *self)
{
    return self->found->len < self->most;
}

static bool seek(const Seeker *self, kiln_stretch stretch);

static bool seek_in_cell(const Seeker *self, const kiln_digest *line, size_t cell)
{
    const size_t offset = cell * line->step;
    const size_t first = line->x.first + offset;
    if (!(line->flaws[cell] & KILN_FLAW_WRONG))
        return true;
    if (line->step > 1)
        return seek(self, (kiln_stretch){first, MIN(line->step, line->x.count - offset)});
    g_array_insert_val(self->found, self->from_end ? 0 : self->found->len, first);
    return true;
}

/* As one zooms into a plot: a line's cells say where to look closer. */
static bool seek(const Seeker *self, kiln_stretch stretch)
{
    const kiln_digest_request request = {self->search->array, KILN_DIGEST_LINE, .x = stretch,
                                         .width = KILN_MAX_DIGEST_SIDE};
    g_autoptr(kiln_digest) line =
        kiln_client_reduce(self->client, self->search->ticket, &request, self->watch, NULL);
    bool ok = line != NULL;
    for (size_t i = 0; ok && i < line->width && wants_more(self); i++)
        ok = seek_in_cell(self, line, self->from_end ? line->width - 1 - i : i);
    return ok;
}

/* The stretches grow, so that a page of dense mismatches does not judge the whole array. */
static bool seek_outwards(const Seeker *self, kiln_stretch within)
{
    bool ok = true;
    for (size_t done = 0, count; ok && done < within.count && wants_more(self); done += count) {
        count = MIN(MAX(done, KILN_MAX_DIGEST_SIDE), within.count - done);
        const size_t offset = self->from_end ? within.count - done - count : done;
        ok = seek(self, (kiln_stretch){within.first + offset, count});
    }
    return ok;
}

GArray *kiln_mismatches_find(kiln_client *client, const KilnMismatchSearch *search,
                             const kiln_watch *watch)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(size_t));
    const Seeker back = {client, search, watch, found, search->before, true};
    const Seeker forth = {client, search, watch, found, search->most, false};
    const bool ok =
        seek_outwards(&back, (kiln_stretch){0, search->place}) &&
        seek_outwards(&forth, (kiln_stretch){search->place, search->length - search->place});
    return ok ? g_steal_pointer(&found) : NULL;
}
