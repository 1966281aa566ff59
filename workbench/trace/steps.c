/* From a work-item's track to its steps. A step is a stay on one line. It ends at another line, at
 * a call or a return, and where a loop on one line comes round again. */
#include "workbench/trace/values.h"
#include "workbench/trace/variables.h"

enum {
    KEPT_AT_EACH_END = 2500,
    MOST_ACCESSES = 64, /* of a step */
};

typedef struct {
    const kiln_take *take;
    const kiln_provenance *provenance;
    const bool *marks; /* for each instruction: whether it is worth a step */
    kiln_pool *pool;
    kiln_trace *trace; /* NULL while the steps are only counted */
    size_t total;

    kiln_variables variables;
    size_t count, skipped, barriers;
    size_t *seen_in;               /* for each instruction, 1 + the last step that ran it */
    const kiln_instruction *start; /* of the open step; or NULL */
    bool writes_element;
    kiln_trace_step step;
} teller;

static const char *text_at(const char *text, size_t line, size_t column)
{
    text = kiln_line_start(text, line);
    return text + MIN(MAX(column, 1) - 1, strcspn(text, "\n"));
}

/* The compiler gives the jumps that close blocks a line too, though nobody wrote them. */
static bool marks_line(const kiln_simulation *simulation, const kiln_instruction *instruction)
{
    static const char *const jumps[] = {"break", "continue", "return", "goto"};
    if (!instruction->line || instruction->kind == KILN_DOES_DECLARE)
        return false;
    if (instruction->kind != KILN_DOES_JUMP && !instruction->starts_block &&
        instruction->kind != KILN_DOES_RETURN)
        return true;
    const char *text = text_at(kiln_simulation_file(simulation, instruction)->text,
                               instruction->line, instruction->column);
    for (size_t i = 0; i < G_N_ELEMENTS(jumps); i++)
        if (g_str_has_prefix(text, jumps[i]))
            return true;
    return instruction->kind != KILN_DOES_JUMP && *text != '}';
}

static bool is_kept(const teller *self)
{
    return self->trace &&
           (self->count < KEPT_AT_EACH_END || self->count + KEPT_AT_EACH_END >= self->total);
}

static void close_step(teller *self)
{
    if (self->start && (is_kept(self) || (self->trace && self->writes_element))) {
        const kiln_source_file *file =
            kiln_simulation_file(self->provenance->simulation, self->start);
        self->step.file = kiln_pool_string(self->pool, file->path);
        self->step.line = self->start->line;
        self->step.barriers = self->barriers;
        self->step.skipped = self->skipped;
        kiln_variables_tell(&self->variables, self->pool, &self->step);
        KILN_APPEND(self->pool, self->trace->steps, self->trace->step_count, self->step);
        if (self->writes_element)
            self->trace->writing_step = self->trace->step_count;
        self->skipped = 0;
    } else {
        self->skipped += self->start != NULL;
    }
    self->count += self->start != NULL;
    self->start = NULL;
    self->writes_element = false;
    self->step = (kiln_trace_step){0};
}

static void enter(teller *self, uint32_t index)
{
    const kiln_instruction *instruction = &self->take->code.instructions[index];
    if (!self->marks[index])
        return;
    if (self->start &&
        (self->start->line != instruction->line || self->seen_in[index] == self->count + 1 ||
         !g_str_equal(self->start->file, instruction->file)))
        close_step(self);
    if (!self->start) {
        self->start = instruction;
        kiln_variables_narrow(&self->variables, instruction->scope);
    }
    self->seen_in[index] = self->count + 1;
}

static void leave(teller *self, const kiln_instruction *instruction)
{
    self->barriers += kiln_instruction_is_barrier(instruction);
    if (instruction->kind != KILN_DOES_CALL && instruction->kind != KILN_DOES_RETURN)
        return;
    close_step(self);
    if (instruction->kind == KILN_DOES_CALL) {
        self->variables.depth++;
    } else {
        kiln_variables_narrow(&self->variables, NULL);
        self->variables.depth--;
    }
}

static void note(teller *self, const kiln_event *event, bool writes_element)
{
    self->writes_element |= writes_element;
    if (event->region == KILN_REGION_PRIVATE) {
        if (self->trace)
            kiln_variables_note(&self->variables, event);
    } else if ((is_kept(self) && self->step.access_count < MOST_ACCESSES) ||
               (self->trace && writes_element)) {
        kiln_traced_access access = kiln_take_access(self->take, event, self->pool);
        access.writer = kiln_provenance_writer(self->provenance, event->writer, self->pool);
        access.is_mixed = event->is_mixed;
        access.is_unordered = event->is_unordered;
        KILN_APPEND(self->pool, self->step.accesses, self->step.access_count, access);
    }
}

/* An unfinished work-item may not have run all of its last stretch. */
static size_t sure_length(const kiln_track *track)
{
    size_t length = kiln_track_length(track);
    while (!track->is_finished && length > 0 &&
           kiln_track_event(track, --length)->kind != KILN_EVENT_STRETCH)
        continue;
    return length;
}

/* Gives how many steps there are. */
static size_t play(teller self)
{
    const kiln_stretches *code = &self.take->code;
    const kiln_track *track = &self.take->tape.tracks[self.take->item];
    self.seen_in = g_new0(size_t, code->count);
    kiln_variables_init(&self.variables, self.take);
    for (size_t at = 0, length = sure_length(track); at < length;) {
        const uint32_t first = kiln_track_event(track, at++)->instruction;
        for (uint32_t i = first; i < code->ends[first]; i++) {
            enter(&self, i);
            for (; at < length && kiln_track_event(track, at)->kind != KILN_EVENT_STRETCH &&
                   kiln_track_event(track, at)->instruction == i;
                 at++)
                note(&self, kiln_track_event(track, at), at + 1 == self.take->writing_event);
            leave(&self, &code->instructions[i]);
        }
    }
    close_step(&self);
    kiln_variables_clear(&self.variables);
    g_free(self.seen_in);
    return self.count;
}

void kiln_take_tell_steps(const kiln_take *take, const kiln_provenance *provenance, kiln_pool *pool,
                          kiln_trace *trace)
{
    g_autofree bool *marks = g_new(bool, take->code.count);
    for (size_t i = 0; i < take->code.count; i++)
        marks[i] = marks_line(provenance->simulation, &take->code.instructions[i]);
    teller self = {take, provenance, marks, .pool = pool};
    self.total = play(self);
    self.trace = trace;
    play(self);
}
