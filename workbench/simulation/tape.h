/* What the work-items of one work-group did, each in its own order. A *stretch* is a run of
 * instructions that only its first can enter: it ends at a jump, a call or a barrier. */
#pragma once

#include "workbench/recorder/listener.h"

#include <glib.h>

typedef enum {
    KILN_EVENT_READ = KILN_MOVE_READ,
    KILN_EVENT_WRITE = KILN_MOVE_WRITE,
    KILN_EVENT_ATOMIC = KILN_MOVE_ATOMIC,
    KILN_EVENT_STRETCH, /* it began; the accesses of its instructions follow */
} kiln_event_kind;

typedef struct {
    int64_t offset; /* in its region; in private memory, the address */
    uint32_t instruction;
    uint32_t size;
    uint32_t value;  /* where its first bytes are among the tape's `values` */
    uint32_t writer; /* for the analysis to use */
    uint16_t region;
    uint8_t kind;                /* a kiln_event_kind */
    bool is_stray;               /* outside the region */
    bool is_mixed, is_unordered; /* for the analysis, of `writer`: see kiln_traced_access */
} kiln_event;

#define KILN_MOST_VALUE_BYTES 512

typedef struct {
    GArray *events; /* of kiln_event */
    bool is_finished;
} kiln_track;

typedef struct {
    kiln_track *tracks; /* one for each work-item */
    size_t track_count;
    GArray *copies;   /* of kiln_event: what the work-group moved as a whole */
    GArray *barriers; /* of uint32_t: the instruction of each that it passed */
    GByteArray *values;
} kiln_tape;

/* Empties it, for a work-group of that size. It starts as zeros. */
void kiln_tape_rewind(kiln_tape *tape, size_t items);
void kiln_tape_clear(kiln_tape *tape);
void kiln_tape_add(kiln_tape *tape, size_t item, const kiln_event *event);

static inline size_t kiln_track_length(const kiln_track *track)
{
    return track->events ? track->events->len : 0;
}

static inline const kiln_event *kiln_track_event(const kiln_track *track, size_t index)
{
    return &g_array_index(track->events, kiln_event, index);
}

/* A kernel's instructions, with where their stretches end. */
typedef struct {
    const kiln_instruction *instructions;
    size_t count;
    uint32_t *ends;       /* for the first of a stretch, the one after its last; else 0 */
    size_t private_bytes; /* for each work-item */
    bool has_barriers;
} kiln_stretches;

void kiln_stretches_init(kiln_stretches *code, const kiln_instruction *instructions, size_t count);
void kiln_stretches_clear(kiln_stretches *code);

bool kiln_instruction_is_barrier(const kiln_instruction *instruction);
