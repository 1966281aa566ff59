#include "workbench/faults/report.h"

#include "base/bounds.h"
#include "base/error.h"
#include "model/relink.h"
#include "model/token.h"
#include "workbench/faults/log.h"

typedef struct {
    const kiln_plan *plan;
    const kiln_live_run *run;
    kiln_result *result;
    uint64_t *buffers; /* Oclgrind's number for each array */
} context;

/* Oclgrind names a buffer only by its address, and no API call gives that. A kernel can. */
static void find_buffers(const context *self)
{
    static const char source[] =
        "kernel void where(global char *p, global ulong *at) { *at = (ulong)p; }";
    kiln_program *program =
        kiln_program_build(self->run->execution->context, source, NULL, NULL, NULL);
    for (size_t i = 0; program && i < self->plan->array_count; i++) {
        uint64_t address = 0;
        const kiln_arg args[] = {kiln_arg_buffer(self->run->execution->arrays[i].buffer),
                                 kiln_arg_out(&address, sizeof address)};
        if (kiln_launch(kiln_program_kernel(program, NULL, NULL), args, 2,
                        &(kiln_range){.global = {1}}, NULL))
            self->buffers[i] = kiln_checker_buffer_at(address);
    }
    kiln_program_free(program);
}

static const kiln_array *array_of(const context *self, const kiln_fault *fault)
{
    for (size_t i = 0;
         fault->space == KILN_MEMORY_GLOBAL && fault->buffer && i < self->plan->array_count; i++)
        if (self->buffers[i] == fault->buffer)
            return &self->plan->arrays[i];
    return NULL;
}

static bool is_global_parameter(const kiln_plan *plan, kiln_token name)
{
    for (size_t i = 0; i < plan->step_count; i++)
        for (size_t k = 0; k < plan->steps[i].kernel->parameter_count; k++)
            if (plan->steps[i].bindings[k].array &&
                kiln_token_is(name, plan->steps[i].kernel->parameters[k].name))
                return true;
    return false;
}

/* Local and private arrays have no address to ask for. A line that indexes only one names it. */
static char *name_on_line(const kiln_plan *plan, const char *source)
{
    kiln_token found = {0};
    kiln_lexer lexer = {.at = source};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        if (token.kind != KILN_TOKEN_NAME || !kiln_token_is(kiln_lexer_peek(lexer), "[") ||
            is_global_parameter(plan, token))
            continue;
        if (found.text && kiln_token_compare(found, token) != 0)
            return NULL;
        found = token;
    }
    return found.text ? g_strndup(found.text, found.length) : NULL;
}

static gint64 element_at(int64_t offset, size_t element_size)
{
    const int64_t size = (int64_t)CLAMP(element_size, 1, G_MAXINT32);
    return offset >= 0 ? offset / size : -((size - 1 - offset) / size);
}

/* "out[1000]", or as near to that as can be told. */
static char *describe_target(const context *self, const kiln_fault *fault)
{
    const kiln_array *array = array_of(self, fault);
    if (array)
        return g_strdup_printf("%s[%" G_GINT64_FORMAT "]", array->name,
                               element_at(fault->offset, kiln_type_size(array->type)));
    if (fault->space == KILN_MEMORY_GLOBAL)
        return g_strdup("memory that belongs to no argument");
    g_autofree char *name = name_on_line(self->plan, fault->sites[0].source);
    if (fault->space != KILN_MEMORY_LOCAL)
        return g_strdup(name ? name : "a private array");
    const char *alignment = strstr(fault->sites[0].instruction, "align ");
    const size_t size = fault->access_size ? fault->access_size
                        : alignment        ? g_ascii_strtoull(alignment + 6, NULL, 10)
                                           : 0;
    if (name && size)
        return g_strdup_printf("%s[%" G_GINT64_FORMAT "]", name, element_at(fault->offset, size));
    return g_strdup_printf("byte %" G_GINT64_FORMAT " of %s", fault->offset,
                           name ? name : "a local array");
}

/* "3" in 1-D and "(3,1)" in 2-D: Oclgrind always gives three. */
static kiln_label who(const context *self, const kiln_fault_site *site)
{
    size_t dimensions = 1;
    for (size_t i = 0; i < self->plan->step_count; i++)
        dimensions = MAX(dimensions, self->plan->steps[i].dimensions);
    size_t length = 0;
    for (size_t d = 0; d < dimensions && site->who[length]; d++)
        length += (d > 0) + strcspn(site->who + length + (d > 0), ",");
    kiln_label label;
    kiln_print(label.text, sizeof label.text, dimensions > 1 ? "(%.*s)" : "%.*s", (int)length,
               site->who);
    return label;
}

static const char *verb(const kiln_fault_site *site)
{
    return strstr(site->instruction, " = load ") || strstr(site->instruction, "vload") ? "reads"
                                                                                       : "writes";
}

static void describe_bad_access(const context *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *target = describe_target(self, fault);
    const kiln_array *array = array_of(self, fault);
    g_string_append_printf(text, "Out of bounds: work-item %s %s %s",
                           who(self, &fault->sites[0]).text,
                           fault->kind == KILN_FAULT_BAD_WRITE ? "writes" : "reads", target);
    if (array && array->count_guessed && fault->offset >= 0)
        g_string_append_printf(text, ", past the guessed count of %s and its slack.", array->name);
    else if (array)
        g_string_append_printf(text, ", and valid indices run from 0 to %zu.", array->count - 1);
    else
        g_string_append(text, fault->space == KILN_MEMORY_GLOBAL ? "." : ", outside its bounds.");
}

static void describe_bad_index(const context *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *name = name_on_line(self->plan, fault->sites[0].source);
    const gint64 index = (gint64)g_ascii_strtoull(strchr(fault->headline, '(') + 1, NULL, 10);
    const guint64 size = g_ascii_strtoull(strrchr(fault->headline, '(') + 1, NULL, 10);
    g_string_append_printf(text,
                           "Out of bounds: work-item %s uses index %" G_GINT64_FORMAT
                           " of %s, which has %" G_GUINT64_FORMAT " elements.",
                           who(self, &fault->sites[0]).text, index, name ? name : "an array", size);
}

static void describe_race(const context *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *target = describe_target(self, fault);
    const kiln_fault_site *sites = fault->sites;
    g_string_append_printf(
        text, "Data race: work-item %s %s %s on line %zu while work-item %s %s it on line %zu. %s",
        who(self, &sites[0]).text, verb(&sites[0]), target, sites[0].line,
        who(self, &sites[1]).text, verb(&sites[1]), sites[1].line,
        fault->space == KILN_MEMORY_LOCAL
            ? "Put a barrier(CLK_LOCAL_MEM_FENCE) between them, or use an atomic."
            : "Give each work-item its own element, or use an atomic.");
}

static void describe_divergence(const context *self, const kiln_fault *fault, GString *text)
{
    g_auto(GStrv) words = g_strsplit(fault->detail, " ", 6); /* "Only 1 out of 4 work-items ..." */
    g_string_append_printf(text, "Divergent barrier: in work-group %s, ",
                           who(self, &fault->sites[0]).text);
    if (g_strv_length(words) == 6)
        g_string_append_printf(text, "only %s of %s work-items reach this line.", words[1],
                               words[4]);
    else
        g_string_append(text, "the work-items wait at different places.");
    g_string_append(text,
                    " All must reach the same barrier: move it out of the “if” or the uneven loop, "
                    "and do not return before it.");
}

static void describe_unset(const context *self, const kiln_fault *fault, GString *text)
{
    g_autofree char *target = describe_target(self, fault);
    g_string_append_printf(text, "Unset value: work-item %s ", who(self, &fault->sites[0]).text);
    if (fault->kind == KILN_FAULT_UNSET_STORE)
        g_string_append_printf(text, "stores a value that was never set in %s.", target);
    else
        g_string_append_printf(text, "%s a value that was never set.",
                               fault->kind == KILN_FAULT_UNSET_BRANCH ? "decides on"
                                                                      : "indexes with");
}

static const char *describe(const context *self, const kiln_fault *fault)
{
    g_autoptr(GString) text = g_string_new(NULL);
    switch (fault->kind) {
    case KILN_FAULT_BAD_INDEX: describe_bad_index(self, fault, text); break;
    case KILN_FAULT_BAD_WRITE:
    case KILN_FAULT_BAD_READ: describe_bad_access(self, fault, text); break;
    case KILN_FAULT_DIVERGENCE: describe_divergence(self, fault, text); break;
    case KILN_FAULT_READ_WRITE_RACE:
    case KILN_FAULT_WRITE_WRITE_RACE: describe_race(self, fault, text); break;
    case KILN_FAULT_OTHER:
        g_string_append_printf(text, "%s (work-item %s).", fault->headline,
                               who(self, &fault->sites[0]).text);
        break;
    default: describe_unset(self, fault, text); break;
    }
    if (fault->count > 1)
        g_string_append_printf(text, " Seen %s times.", kiln_format_count(fault->count).text);
    return kiln_pool_string(kiln_result_pool(self->result), text->str);
}

static const char *file_of(const kiln_plan *plan, const kiln_fault_site *site)
{
    const kiln_source *source = plan->source;
    const char *label = site->file;
    return source->files[kiln_source_read_label(source, &label)].path;
}

static void add_diagnostics(const context *self, const kiln_fault *fault, kiln_severity severity)
{
    kiln_result *result = self->result;
    const kiln_fault_site *sites = fault->sites;
    const char *text = describe(self, fault);
    kiln_result_add_diagnostic(result,
                               (kiln_diagnostic){file_of(self->plan, &sites[0]), sites[0].line,
                                                 sites[0].column, severity, text});
    if (sites[1].line && sites[1].line != sites[0].line)
        kiln_result_add_diagnostic(
            result, (kiln_diagnostic){file_of(self->plan, &sites[1]), sites[1].line,
                                      sites[1].column, KILN_SEVERITY_NOTE,
                                      kiln_pool_print(kiln_result_pool(result),
                                                      "The other side of the fault on line %zu.",
                                                      sites[0].line)});
}

/* A bad index of a fixed-size array is reported again as a bad access. What a bad read or a race
 * delivers counts as unset. */
static bool is_echo(const GArray *faults, guint index)
{
    const kiln_fault *fault = &g_array_index(faults, kiln_fault, index);
    const bool unset =
        fault->kind >= KILN_FAULT_UNSET_ADDRESS && fault->kind <= KILN_FAULT_UNSET_STORE;
    const bool inner_access =
        fault->kind <= KILN_FAULT_BAD_READ && fault->space != KILN_MEMORY_GLOBAL;
    for (guint i = 0; i < index; i++) {
        const kiln_fault *cause = &g_array_index(faults, kiln_fault, i);
        const bool same_line = cause->sites[0].line == fault->sites[0].line ||
                               cause->sites[1].line == fault->sites[0].line;
        if (same_line &&
            (unset ? cause->kind != KILN_FAULT_BAD_WRITE && cause->kind < KILN_FAULT_UNSET_ADDRESS
                   : inner_access && cause->kind == KILN_FAULT_BAD_INDEX))
            return true;
    }
    return false;
}

static bool blames_a_guess(const context *self, const kiln_fault *fault)
{
    const kiln_array *array = array_of(self, fault);
    return fault->kind <= KILN_FAULT_BAD_READ && array && array->count_guessed &&
           fault->offset >= 0;
}

static bool overruns_local_memory(const GArray *faults)
{
    for (guint i = 0; i < faults->len; i++) {
        const kiln_fault *fault = &g_array_index(faults, kiln_fault, i);
        if (fault->kind <= KILN_FAULT_BAD_READ && fault->space == KILN_MEMORY_LOCAL)
            return true;
    }
    return false;
}

static void conclude(kiln_result *result, const kiln_checker_log *log, size_t faults,
                     const kiln_diagnostic *first, const kiln_array *outgrown)
{
    kiln_error outcome;
    if (faults > 0) {
        kiln_error_set(&outcome, KILN_UNSAFE, "%s, line %zu: %s", kiln_base_name(first->file),
                       first->line, first->text);
        if (faults > 1)
            kiln_error_append(&outcome, " That is the first of %zu faults.", faults);
    } else if (outgrown) {
        kiln_error_set(
            &outcome, KILN_UNSUPPORTED,
            "Could not check: the kernel reaches far past the guessed count of %s. Set its count.",
            outgrown->name);
        kiln_error_blame(&outcome, "count", outgrown->name);
    } else if (log->gave_up || log->cut_short) {
        kiln_error_set(&outcome, KILN_UNSUPPORTED, "Could not check: Oclgrind gave up. %s",
                       log->gave_up ? log->gave_up : "It had too much to report.");
    } else {
        return;
    }
    if (faults > 0 && (log->gave_up || log->cut_short))
        kiln_result_add_note(result, "Oclgrind stopped early, so there may be more faults.");
    kiln_result_fail(result, &outcome);
}

void kiln_checker_report(const kiln_live_run *run, kiln_result *result, const char *log_text)
{
    g_auto(kiln_checker_log) log = {0};
    kiln_checker_log_read(log_text, &log);
    const kiln_plan *plan = run->plan;
    g_autofree uint64_t *buffers = g_new0(uint64_t, plan->array_count);
    const context self = {plan, run, result, buffers};
    if (log.faults->len > 0)
        find_buffers(&self);

    const kiln_array *outgrown = NULL;
    for (guint i = 0; i < log.faults->len && !outgrown; i++)
        if (blames_a_guess(&self, &g_array_index(log.faults, kiln_fault, i)))
            outgrown = array_of(&self, &g_array_index(log.faults, kiln_fault, i));
    result->diagnostic_count = 0; /* the build's stay in its log, and must not crowd these out */
    size_t faults = 0;
    size_t first = 0;
    for (guint i = 0; i < log.faults->len && result->diagnostic_count < KILN_MAX_DIAGNOSTICS; i++) {
        const kiln_fault *fault = &g_array_index(log.faults, kiln_fault, i);
        if (is_echo(log.faults, i))
            continue;
        /* Unset values then probably come from the reads past the guess. */
        const bool doubtful =
            blames_a_guess(&self, fault) || (outgrown && fault->kind >= KILN_FAULT_UNSET_ADDRESS);
        if (!doubtful && faults++ == 0)
            first = result->diagnostic_count;
        add_diagnostics(&self, fault, doubtful ? KILN_SEVERITY_WARNING : KILN_SEVERITY_ERROR);
    }
    conclude(result, &log, faults, faults ? &result->diagnostics[first] : NULL, outgrown);
    if (overruns_local_memory(log.faults))
        kiln_result_edit_extras(result)->cause = KILN_CAUSE_LOCAL_OVERRUN;
}
