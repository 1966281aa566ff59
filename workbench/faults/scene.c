#include "workbench/faults/scene.h"

#include "source/relink.h"

/* Oclgrind names a buffer only by its address, and no API call gives that. A kernel can. */
static void find_buffers(const kiln_scene *self, const kiln_execution *execution)
{
    static const char source[] =
        "kernel void where(global char *p, global ulong *at) { *at = (ulong)p; }";
    kiln_program *program = kiln_program_build(execution->context, source, NULL, NULL, NULL);
    for (size_t i = 0; program && i < self->plan->array_count; i++) {
        uint64_t address = 0;
        const kiln_arg args[] = {kiln_arg_buffer(execution->arrays[i].buffer),
                                 kiln_arg_out(&address, sizeof address)};
        if (kiln_launch(kiln_program_kernel(program, NULL, NULL), args, 2,
                        &(kiln_range){.global = {1}}, NULL))
            self->buffers[i] = kiln_checker_buffer_at(address);
    }
    kiln_program_free(program);
}

void kiln_scene_init(kiln_scene *self, const kiln_live_run *run)
{
    *self = (kiln_scene){run->plan, kiln_code_new(run->plan->source),
                         g_new0(uint64_t, run->plan->array_count)};
    find_buffers(self, run->execution);
}

void kiln_scene_clear(kiln_scene *self)
{
    g_clear_pointer(&self->code, kiln_code_free);
    g_clear_pointer(&self->buffers, g_free);
}

size_t kiln_scene_file(const kiln_scene *self, const kiln_fault_site *site)
{
    const char *label = site->file;
    return kiln_source_read_label(self->plan->source, &label);
}

size_t kiln_scene_token(const kiln_scene *self, const kiln_fault_site *site)
{
    return kiln_code_find(self->code, self->plan->source->files[kiln_scene_file(self, site)].text,
                          site->line, site->column);
}

const kiln_code_unit *kiln_scene_kernel(const kiln_scene *self, const kiln_fault *fault)
{
    return kiln_code_unit_named(
        self->code, (kiln_token){KILN_TOKEN_NAME, fault->kernel, strlen(fault->kernel)});
}

char *kiln_scene_image(const kiln_scene *self, const kiln_fault_site *site)
{
    const size_t call = kiln_scene_token(self, site);
    const kiln_token function = kiln_code_token(self->code, call);
    if (!kiln_token_starts_with(function, "read_image") &&
        !kiln_token_starts_with(function, "write_image"))
        return NULL;
    const kiln_token image = kiln_code_token(self->code, call + 2);
    return g_strndup(image.text, image.length);
}

const kiln_array *kiln_scene_array(const kiln_scene *self, const kiln_fault *fault)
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

char *kiln_scene_indexed_name(const kiln_plan *plan, const char *source)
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

/* The null buffer that the fault's line names, or NULL. */
static const char *find_null(const kiln_plan *plan, const kiln_fault *fault)
{
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        for (size_t i = 0; fault->buffer == 0 && i < step->kernel->parameter_count; i++)
            if (step->bindings[i].null_name &&
                kiln_formula_mentions(fault->sites[0].source, step->bindings[i].name))
                return step->bindings[i].name;
    return NULL;
}

static char *describe_stray(const kiln_scene *self, const kiln_fault *fault)
{
    if (find_null(self->plan, fault))
        return g_strconcat(find_null(self->plan, fault), ", which is null", NULL);
    g_autofree char *image = kiln_scene_image(self, &fault->sites[0]);
    return image ? g_strconcat("a pixel of ", image, NULL)
                 : g_strdup("memory that belongs to no argument");
}

char *kiln_scene_target(const kiln_scene *self, const kiln_fault *fault)
{
    const kiln_array *array = kiln_scene_array(self, fault);
    if (array)
        return g_strdup_printf("%s[%" G_GINT64_FORMAT "]", array->name,
                               element_at(fault->offset, kiln_type_size(array->type)));
    if (fault->space == KILN_MEMORY_GLOBAL)
        return describe_stray(self, fault);
    g_autofree char *name = kiln_scene_indexed_name(self->plan, fault->sites[0].source);
    if (!name && fault->sites[1].line) /* the other side of a race may name only one array */
        name = kiln_scene_indexed_name(self->plan, fault->sites[1].source);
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
