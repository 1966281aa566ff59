/* A report is a headline, then lines that start with a tab:
 *
 *     Invalid read of size 4 at global memory address 0x2000000000190
 *         Kernel: k
 *         Entity: Global(2,0,0) Local(2,0,0) Group(0,0,0)
 *           %19 = load i32, i32 addrspace(1)* %arrayidx23, align 4, !dbg !68
 *         At line 7 (column 56) of input.cl:
 *           out[i] = in[100];
 */
#include "workbench/faults/log.h"

#include "base/text.h"

typedef struct {
    kiln_checker_log *log;
    GHashTable *positions; /* from a fault's kind and places to 1 + its index */
    kiln_fault fault;
    size_t site;
    bool is_report;
} reader;

/* An index below zero borrows from the buffer's number, so the nearest start is the right one. */
uint64_t kiln_checker_buffer_at(uint64_t address)
{
    return (address + (UINT64_C(1) << (KILN_OFFSET_BITS - 1))) >> KILN_OFFSET_BITS;
}

static const char *keep(const reader *self, const char *text, size_t length)
{
    g_autofree char *copy = g_strndup(text, length);
    return g_string_chunk_insert_const(self->log->texts, copy);
}

static uint64_t number_after(const char *text, const char *label, guint base)
{
    const char *found = strstr(text, label);
    return found ? g_ascii_strtoull(found + strlen(label), NULL, base) : 0;
}

static kiln_fault_kind classify(const char *headline)
{
    static const char *const openings[KILN_FAULT_OTHER] = {
        [KILN_FAULT_BAD_INDEX] = "Index (",
        [KILN_FAULT_BAD_WRITE] = "Invalid write of size",
        [KILN_FAULT_BAD_READ] = "Invalid read of size",
        [KILN_FAULT_COPY_DIVERGENCE] = "Work-group divergence detected (async copy)",
        [KILN_FAULT_DIVERGENCE] = "Work-group divergence",
        [KILN_FAULT_READ_WRITE_RACE] = "Read-write data race",
        [KILN_FAULT_WRITE_WRITE_RACE] = "Write-write data race",
        [KILN_FAULT_UNSET_ADDRESS] = "Uninitialized address",
        [KILN_FAULT_UNSET_BRANCH] = "Controlflow depends on uninitialized",
        [KILN_FAULT_UNSET_STORE] = "Uninitialized value written",
    };
    size_t kind = 0;
    while (kind < KILN_FAULT_OTHER &&
           !(openings[kind] && g_str_has_prefix(headline, openings[kind])))
        kind++;
    return (kiln_fault_kind)kind;
}

static void read_signal(kiln_fault *fault)
{
    if (fault->kind != KILN_FAULT_BAD_WRITE ||
        fault->buffer < KILN_FIRST_SIGNAL + KILN_FAULT_PIXEL_WRITE ||
        fault->buffer > KILN_FIRST_SIGNAL + KILN_FAULT_ZERO_DIVISOR)
        return;
    fault->kind = (kiln_fault_kind)(fault->buffer - KILN_FIRST_SIGNAL);
    fault->space = KILN_MEMORY_UNKNOWN;
}

static void start_report(reader *self, const char *headline)
{
    static const kiln_fault_site nowhere = {"", "", "", "", "", "", 0, 0};
    const uint64_t address = number_after(headline, "address 0x", 16);
    const uint64_t buffer = kiln_checker_buffer_at(address);
    self->fault = (kiln_fault){
        .kind = classify(headline),
        .headline = keep(self, headline, strlen(headline)),
        .kernel = "",
        .detail = "",
        .space = strstr(headline, "global memory") || strstr(headline, "constant memory")
                     ? KILN_MEMORY_GLOBAL
                 : strstr(headline, "local memory")   ? KILN_MEMORY_LOCAL
                 : strstr(headline, "private memory") ? KILN_MEMORY_PRIVATE
                                                      : KILN_MEMORY_UNKNOWN,
        .buffer = buffer,
        .offset = (int64_t)(address - (buffer << KILN_OFFSET_BITS)),
        .access_size = number_after(headline, "of size ", 10),
        .sites = {nowhere, nowhere},
        .count = 1,
    };
    read_signal(&self->fault);
    self->site = 0;
    self->is_report =
        self->fault.kind != KILN_FAULT_OTHER; /* else it may be the compiler's chatter */
}

static void read_place(const reader *self, const char *line, kiln_fault_site *site)
{
    site->line = number_after(line, "At line ", 10);
    site->column = number_after(line, "(column ", 10);
    const char *file = strstr(line, " of ");
    if (file)
        site->file =
            keep(self, file + 4, strlen(file + 4) - (g_str_has_suffix(file + 4, ":") ? 1 : 0));
}

static const char *bracketed(const reader *self, const char *line, const char *opening)
{
    const char *found = strstr(line, opening);
    const char *start = found ? found + strlen(opening) : "";
    return keep(self, start, strcspn(start, ")"));
}

static void read_detail(reader *self, const char *line)
{
    if (g_str_has_prefix(line, "Kernel:")) {
        const char *name = kiln_skip_spaces(line + strlen("Kernel:"));
        self->fault.kernel = keep(self, name, strlen(name));
        self->is_report = true;
    }
    if (g_str_has_prefix(line, "Second entity:") || g_str_has_prefix(line, "Previous work-items"))
        self->site = 1;
    kiln_fault_site *site = &self->fault.sites[self->site];
    if (g_str_has_prefix(line, "  ")) {
        const char *text = kiln_skip_spaces(line);
        *(site->line ? &site->source : &site->instruction) = keep(self, text, strlen(text));
    } else if (g_str_has_prefix(line, "At line ")) {
        read_place(self, line, site);
    } else if (g_str_has_prefix(line, "Only ")) {
        self->fault.detail = keep(self, line, strlen(line));
    } else if (strchr(line, '=')) {
        g_autofree char *joined = g_strconcat(site->arguments, line, ", ", NULL);
        site->arguments = keep(self, joined, strlen(joined));
    } else if (!*site->who) {
        site->who = bracketed(self, line, "(");
        site->group = bracketed(self, line, "Group(");
    }
}

kiln_touch kiln_fault_site_touch(const kiln_fault_site *site)
{
    const char *text = site->instruction;
    if (strstr(text, " = load ") || strstr(text, "vload") || strstr(text, "read_image"))
        return KILN_TOUCH_READ;
    const char *callee = strstr(text, " = call ") ? strchr(text, '@') : NULL;
    return callee && g_strstr_len(callee, (gssize)strcspn(callee, "("), "atom") ? KILN_TOUCH_ATOMIC
                                                                                : KILN_TOUCH_WRITE;
}

/* Padding is unset by right: in a struct that is copied whole, and in a vector of 3 components. */
static bool is_padding(const kiln_fault *fault)
{
    const char *instruction = fault->sites[0].instruction;
    return fault->kind == KILN_FAULT_UNSET_STORE &&
           (strstr(instruction, "llvm.memcpy") || strstr(instruction, "%extractVec"));
}

bool kiln_fault_is_race(const kiln_fault *fault)
{
    return fault->kind == KILN_FAULT_READ_WRITE_RACE || fault->kind == KILN_FAULT_WRITE_WRITE_RACE;
}

bool kiln_fault_is_about_arguments(const kiln_fault *fault)
{
    return *fault->sites[1].instruction &&
           strcmp(fault->sites[0].instruction, fault->sites[1].instruction) == 0;
}

bool kiln_fault_spans_groups(const kiln_fault *race)
{
    return race->space == KILN_MEMORY_GLOBAL &&
           strcmp(race->sites[0].group, race->sites[1].group) != 0;
}

static unsigned touches_of(const kiln_fault *race)
{
    const unsigned told = race->kind == KILN_FAULT_READ_WRITE_RACE ? KILN_TOUCH_READ : 0;
    return told | kiln_fault_site_touch(&race->sites[0]) | kiln_fault_site_touch(&race->sites[1]);
}

/* A race between work-groups stands for the rest, since what mends it mends them too. */
static void fold(kiln_fault *kept, const kiln_fault *repeat)
{
    const size_t count = kept->count + 1;
    const unsigned touches = kept->touches | repeat->touches;
    if (kiln_fault_is_race(kept) && !kiln_fault_spans_groups(kept) &&
        kiln_fault_spans_groups(repeat))
        *kept = *repeat;
    kept->count = count;
    kept->touches = touches;
}

/* Folds repeats: the same kind on the same lines of the same array. Races of both kinds are one. */
static void finish_report(reader *self)
{
    kiln_fault *fault = &self->fault;
    if (!self->is_report || !*fault->headline || is_padding(fault))
        return;
    fault->touches = kiln_fault_is_race(fault) ? touches_of(fault) : 0;
    const size_t first = fault->sites[0].line;
    const size_t second = kiln_fault_is_race(fault) ? fault->sites[1].line : first;
    const bool named = fault->space != KILN_MEMORY_PRIVATE &&
                       (kiln_fault_is_race(fault) || fault->kind <= KILN_FAULT_BAD_READ);
    /* One store or division on a line may be excused, and must not hide another. */
    const size_t columns =
        fault->touches == KILN_TOUCH_WRITE || fault->kind == KILN_FAULT_ZERO_DIVISOR
            ? fault->sites[0].column + fault->sites[1].column
            : 0;
    char *key = g_strdup_printf("%d %s %zu %zu %zu %d %" G_GUINT64_FORMAT,
                                kiln_fault_is_race(fault) ? -1 : (int)fault->kind,
                                fault->sites[0].file, MIN(first, second), MAX(first, second),
                                columns, fault->space, named ? fault->buffer : 0);
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(self->positions, key));
    if (position)
        fold(&g_array_index(self->log->faults, kiln_fault, position - 1), fault);
    else
        position = g_array_append_vals(self->log->faults, fault, 1)->len;
    g_hash_table_insert(self->positions, key, GUINT_TO_POINTER(position));
}

static void read_line(reader *self, const char *line)
{
    kiln_checker_log *log = self->log;
    if (log->gave_up && !*log->gave_up && *kiln_skip_spaces(line)) {
        log->gave_up = keep(self, kiln_skip_spaces(line), strlen(kiln_skip_spaces(line)));
    } else if (line[0] == '\t') {
        read_detail(self, line + 1);
    } else if (strstr(line, "FATAL ERROR")) { /* the API still reports success */
        finish_report(self);
        start_report(self, "");
        log->gave_up = log->gave_up ? log->gave_up : "";
    } else if (*line) {
        finish_report(self);
        start_report(self, line);
        log->cut_short |= strstr(line, "suppressing further errors") != NULL;
    }
}

static int compare_faults(const void *a, const void *b)
{
    const kiln_fault *first = a;
    const kiln_fault *second = b;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    return (first->sites[0].line > second->sites[0].line) -
           (first->sites[0].line < second->sites[0].line);
}

void kiln_checker_log_read(const char *text, kiln_checker_log *log)
{
    *log = (kiln_checker_log){g_array_new(FALSE, FALSE, sizeof(kiln_fault)),
                              .texts = g_string_chunk_new(4096)};
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader self = {.log = log, .positions = positions};
    start_report(&self, "");
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = text; *at; at += line->len + (at[line->len] != '\0')) {
        g_string_append_len(g_string_truncate(line, 0), at, (gssize)strcspn(at, "\n"));
        read_line(&self, line->str);
    }
    finish_report(&self);
    g_array_sort(log->faults, compare_faults);
}

void kiln_checker_log_clear(kiln_checker_log *log)
{
    g_clear_pointer(&log->faults, g_array_unref);
    g_clear_pointer(&log->texts, g_string_chunk_free);
}
