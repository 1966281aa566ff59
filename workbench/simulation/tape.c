#include "workbench/simulation/tape.h"

void kiln_tape_clear(kiln_tape *tape)
{
    for (size_t i = 0; i < tape->track_count; i++)
        g_clear_pointer(&tape->tracks[i].events, g_array_unref);
    g_free(tape->tracks);
    g_clear_pointer(&tape->copies, g_array_unref);
    g_clear_pointer(&tape->barriers, g_array_unref);
    g_clear_pointer(&tape->values, g_byte_array_unref);
    *tape = (kiln_tape){0};
}

void kiln_tape_rewind(kiln_tape *tape, size_t items)
{
    kiln_tape_clear(tape);
    *tape =
        (kiln_tape){g_new0(kiln_track, items), items, g_array_new(FALSE, FALSE, sizeof(kiln_event)),
                    g_array_new(FALSE, FALSE, sizeof(uint32_t)), g_byte_array_new()};
}

void kiln_tape_add(kiln_tape *tape, size_t item, const kiln_event *event)
{
    kiln_track *track = &tape->tracks[item];
    if (!track->events)
        track->events = g_array_new(FALSE, FALSE, sizeof *event);
    g_array_append_vals(track->events, event, 1);
}

bool kiln_instruction_is_barrier(const kiln_instruction *instruction)
{
    static const char *const names[] = {"barrier", "work_group_barrier", "wait_group_events", NULL};
    return instruction->kind == KILN_DOES_BUILT_IN && g_strv_contains(names, instruction->name);
}

void kiln_stretches_init(kiln_stretches *code, const kiln_instruction *instructions, size_t count)
{
    *code = (kiln_stretches){instructions, count, .ends = g_new0(uint32_t, count)};
    for (uint32_t i = 0, first = 0; i < count; i++) {
        const bool waits = kiln_instruction_is_barrier(&instructions[i]);
        code->has_barriers |= waits;
        code->private_bytes += instructions[i].reserves;
        if (waits || instructions[i].kind == KILN_DOES_CALL || i + 1 == count ||
            instructions[i + 1].starts_block) {
            code->ends[first] = i + 1;
            first = i + 1;
        }
    }
}

void kiln_stretches_clear(kiln_stretches *code)
{
    g_clear_pointer(&code->ends, g_free);
}
