#include "workbench/profile/lockstep.h"

typedef struct {
    const kiln_track *track;
    size_t at;    /* its next event */
    size_t place; /* in the code: see arrive() */
} lane;

typedef struct {
    const kiln_stretches *code;
    const kiln_warp_observer *observer;
    void *state;
    lane lanes[KILN_WIDEST_WARP];
    size_t count;
} warp;

static const kiln_event *next_event(const lane *self)
{
    return self->at < kiln_track_length(self->track) ? kiln_track_event(self->track, self->at)
                                                     : NULL;
}

/* A lane that goes back to the top of a loop waits at its bottom for the others. */
static void arrive(const kiln_stretches *code, lane *self, uint32_t from)
{
    if (!next_event(self))
        return;
    const size_t to = next_event(self)->instruction;
    self->place = to <= from ? 2 * (size_t)code->instructions[to].last_source + 1 : 2 * to;
}

/* Hardware moves at most 16 bytes for a lane, and a struct in pieces as large as its alignment. */
static void issue(const warp *self, const kiln_event *like, kiln_lane_addresses *request)
{
    const kiln_instruction *instruction = &self->code->instructions[like->instruction];
    size_t size = like->size, step = 0;
    if (instruction->only_component >= 0) {
        size = kiln_scalar_size(instruction->result.scalar);
        step = (size_t)instruction->only_component * size;
    }
    const size_t piece =
        MIN(instruction->alignment ? instruction->alignment : SIZE_MAX, KILN_WIDEST_REQUEST);
    for (size_t done = 0; done < size; done += piece, step = piece) {
        request->size = MIN(piece, size - done);
        for (size_t i = 0; i < KILN_WIDEST_WARP; i++)
            request->offsets[i] += step;
        self->observer->request(self->state, like, request);
    }
}

static bool is_alike(const kiln_event *one, const kiln_event *other)
{
    return one->instruction == other->instruction && one->kind == other->kind &&
           one->region == other->region && one->size == other->size;
}

/* An address before the array keeps its place in a sector, and its bank. */
static size_t offset_of(const kiln_event *event)
{
    return (size_t)event->offset & (((size_t)1 << 48) - 1);
}

/* False when none of them has an access left in this stretch. */
static bool play_request(warp *self, uint64_t active)
{
    const kiln_event *like = NULL;
    for (size_t i = 0; i < self->count; i++) {
        const kiln_event *event = active >> i & 1 ? next_event(&self->lanes[i]) : NULL;
        if (event && event->kind != KILN_EVENT_STRETCH &&
            (!like || event->instruction < like->instruction))
            like = event;
    }
    if (!like)
        return false;
    kiln_lane_addresses request = {0};
    for (size_t i = 0; i < self->count; i++) {
        const kiln_event *event = active >> i & 1 ? next_event(&self->lanes[i]) : NULL;
        if (event && is_alike(event, like)) {
            request.lanes |= UINT64_C(1) << i;
            request.offsets[i] = offset_of(event);
            self->lanes[i].at++;
        }
    }
    issue(self, like, &request);
    return true;
}

static bool is_cut_short(const lane *self)
{
    for (size_t at = self->at + 1; !self->track->is_finished; at++) {
        if (at >= kiln_track_length(self->track))
            return true;
        if (kiln_track_event(self->track, at)->kind == KILN_EVENT_STRETCH)
            break;
    }
    return false;
}

static bool play_stretch(warp *self)
{
    const lane *last = NULL;
    for (const lane *each = self->lanes; each < self->lanes + self->count; each++)
        if (next_event(each) && (!last || each->place < last->place))
            last = each;
    if (!last)
        return false;
    const uint32_t first = next_event(last)->instruction;
    uint64_t active = 0;
    for (size_t i = 0; i < self->count; i++) {
        lane *each = &self->lanes[i];
        if (!next_event(each) || each->place > last->place ||
            next_event(each)->instruction != first)
            continue;
        if (is_cut_short(each))
            return false;
        active |= UINT64_C(1) << i;
        each->at++;
    }
    self->observer->stretch(self->state, first, (size_t)__builtin_popcountll(active));
    while (play_request(self, active))
        continue;
    for (size_t i = 0; i < self->count; i++)
        if (active >> i & 1)
            arrive(self->code, &self->lanes[i], first);
    return true;
}

void kiln_lockstep_play(const kiln_stretches *code, const kiln_track *tracks, size_t count,
                        const kiln_warp_observer *observer, void *state)
{
    warp self = {code, observer, state, .count = count};
    for (size_t i = 0; i < count; i++)
        self.lanes[i].track = &tracks[i];
    while (play_stretch(&self))
        continue;
}

/* Reads and writes alternate. */
void kiln_lockstep_play_copies(const kiln_stretches *code, const GArray *copies, size_t width,
                               const kiln_warp_observer *observer, void *state)
{
    const warp self = {code, observer, .state = state};
    const kiln_event *events = (const kiln_event *)copies->data;
    for (guint side = 0; side < 2; side++) {
        for (guint at = side; at < copies->len;) {
            const kiln_event *like = &events[at];
            kiln_lane_addresses request = {0};
            for (size_t i = 0; i < width && at < copies->len && is_alike(&events[at], like);
                 i++, at += 2) {
                request.lanes |= UINT64_C(1) << i;
                request.offsets[i] = offset_of(&events[at]);
            }
            issue(&self, like, &request);
        }
    }
}
