/* An exported program's kernels: their arguments, their ranges and their launches. */
#include "base/size.h"
#include "workbench/export/writer.h"

typedef struct {
    const kiln_step *step;
    const char *prefix; /* of its variables; empty where there is one step */
    const char *kernel;
    const char *global;
    const char *local;  /* "NULL" where the driver chooses */
    const char *offset; /* "NULL" without one */
    const char *time;
} step_names;

/* A value that has its variable, which later steps share. */
typedef struct {
    const kiln_binding *binding;
    const char *variable;
} declared_value;

static const char *value_declaration(kiln_c_writer *writer, const kiln_binding *binding,
                                     const char *variable)
{
    const kiln_type type = binding->parameter->type;
    kiln_pool *pool = &writer->pool;
    const char *items = kiln_c_literals(writer, type.scalar, binding->bytes, type.components);
    if (type.scalar == KILN_HALF) {
        g_auto(GStrv) numbers = g_strsplit(items, ", ", -1);
        g_autofree char *calls = g_strjoinv(", CL_HALF_RTE), cl_half_from_float(", numbers);
        items = kiln_pool_print(pool, "cl_half_from_float(%s, CL_HALF_RTE)", calls);
    }
    if (type.opaque)
        return kiln_pool_print(pool, "const cl_uchar %s[] = {%s};", variable, items);
    return kiln_pool_print(
        pool, type.components > 1 ? "const cl_%s %s = {{%s}};" : "const cl_%s %s = %s;",
        kiln_type_name(type).text, variable, items);
}

static bool is_same_value(const kiln_binding *a, const kiln_binding *b)
{
    return strcmp(a->name, b->name) == 0 &&
           kiln_type_equal(a->parameter->type, b->parameter->type) &&
           memcmp(a->bytes, b->bytes, kiln_type_size(a->parameter->type)) == 0;
}

static const char *declare_value(kiln_c_writer *writer, const kiln_binding *binding, GArray *values)
{
    for (guint i = 0; i < values->len; i++)
        if (is_same_value(g_array_index(values, declared_value, i).binding, binding))
            return g_array_index(values, declared_value, i).variable;
    const declared_value value = {binding, kiln_c_declare(writer, "arg_", binding->name, "")};
    g_array_append_val(values, value);
    if (binding->parameter->type.opaque)
        kiln_c_comment(writer->body, 1, "The bytes of a %s.", binding->parameter->type_name);
    kiln_c_line(writer->body, 1, "%s", value_declaration(writer, binding, value.variable));
    return value.variable;
}

/* The words of a sampler are the ends of OpenCL's own names. */
static const char *declare_sampler(kiln_c_writer *writer, const kiln_binding *binding)
{
    g_autofree char *upper = g_strdelimit(g_ascii_strup(binding->value, -1), "-", '_');
    g_auto(GStrv) words = g_strsplit_set(upper, ", |", -1);
    const char *normalized = "FALSE";
    const char *addressing = "CLAMP_TO_EDGE";
    const char *filter = "NEAREST";
    for (size_t i = 0; words[i]; i++) {
        if (g_str_equal(words[i], "NORMALIZED"))
            normalized = "TRUE";
        else if (g_str_equal(words[i], "NEAREST") || g_str_equal(words[i], "LINEAR"))
            filter = words[i];
        else if (*words[i])
            addressing = words[i];
    }
    const char *variable = kiln_c_declare(writer, "arg_", binding->name, "");
    kiln_c_line(writer->body, 1,
                "cl_sampler %s = clCreateSampler(context, CL_%s, CL_ADDRESS_%s, CL_FILTER_%s, "
                "&status);",
                variable, normalized, addressing, filter);
    kiln_c_line(writer->body, 1, "CHECK(status);");
    kiln_c_release(writer, "clReleaseSampler", variable);
    return variable;
}

static const kiln_array *swapped_with(const kiln_plan *plan, const kiln_array *array)
{
    if (!array || plan->launches == 1)
        return NULL;
    return array == plan->swap[0] ? plan->swap[1] : array == plan->swap[1] ? plan->swap[0] : NULL;
}

/* The last two arguments of clSetKernelArg(), after declaring what they need. */
static const char *prepare_argument(kiln_c_writer *writer, const kiln_binding *binding,
                                    GArray *values)
{
    const kiln_type type = binding->parameter->type;
    kiln_pool *pool = &writer->pool;
    if (binding->array)
        return kiln_pool_print(pool, "sizeof(cl_mem), &%s",
                               kiln_c_find_array(writer, binding->array)->device);
    if (binding->parameter->kind == KILN_PARAMETER_SAMPLER)
        return kiln_pool_print(pool, "sizeof(cl_sampler), &%s", declare_sampler(writer, binding));
    if (binding->parameter->kind == KILN_PARAMETER_VALUE) {
        const char *variable = declare_value(writer, binding, values);
        return kiln_pool_print(pool, "sizeof %s, &%s", variable, variable);
    }
    if (type.opaque)
        return kiln_pool_print(pool, "%zu * %zu, NULL", binding->local_count, type.components);
    return kiln_pool_print(pool, "%zu * sizeof(cl_%s), NULL", binding->local_count,
                           kiln_type_name(type).text);
}

static void write_kernel(kiln_c_writer *writer, const step_names *names, GArray *values)
{
    const kiln_step *step = names->step;
    g_autofree char *name = kiln_c_string(step->kernel->summary.name);
    kiln_c_comment(writer->body, 1, "%s", step->kernel->summary.signature);
    kiln_c_line(writer->body, 1, "cl_kernel %s = clCreateKernel(program, %s, &status);",
                names->kernel, name);
    kiln_c_line(writer->body, 1, "CHECK(status);");
    kiln_c_release(writer, "clReleaseKernel", names->kernel);
    g_autoptr(GString) calls = g_string_new(NULL);
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_binding *binding = &step->bindings[i];
        if (swapped_with(writer->plan, binding->array))
            continue;
        if (binding->parameter->kind == KILN_PARAMETER_LOCAL)
            kiln_c_comment(calls, 1, "%s is local memory, which has a size and no contents.",
                           binding->name);
        kiln_c_line(calls, 1, "CHECK(clSetKernelArg(%s, %zu, %s));", names->kernel, i,
                    prepare_argument(writer, binding, values));
    }
    g_string_append(writer->body, calls->str);
}

static const char *declare_sizes(kiln_c_writer *writer, const step_names *names, const char *what,
                                 const size_t sizes[3])
{
    if (!sizes[0] && !sizes[1] && !sizes[2])
        return "NULL";
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t d = 0; d < kiln_shape_rank(names->step->range.global); d++)
        g_string_append_printf(list, "%s%zu", d ? ", " : "", sizes[d]);
    const char *variable = kiln_c_declare(writer, names->prefix, what, "");
    kiln_c_line(writer->body, 1, "const size_t %s[] = {%s};", variable, list->str);
    return variable;
}

static void write_range(kiln_c_writer *writer, step_names *names)
{
    const kiln_range *range = &names->step->range;
    names->global = declare_sizes(writer, names, "global_size", range->global);
    names->local = declare_sizes(writer, names, "local_size", range->local);
    names->offset = declare_sizes(writer, names, "global_offset", range->offset);
    if (!range->local[0])
        kiln_c_comment(writer->body, 1, "With NULL for the local size, the driver chooses one.");
    names->time = kiln_c_declare(writer, names->prefix, "time_ms", "");
    if (writer->plan->launches > 1)
        kiln_c_line(writer->body, 1, "double %s = 0;", names->time);
}

static void write_launch(kiln_c_writer *writer, const step_names *names)
{
    const kiln_step *step = names->step;
    const bool repeats = writer->plan->launches > 1;
    const size_t depth = repeats ? 2 : 1;
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_array *array = step->bindings[i].array;
        const kiln_array *other = swapped_with(writer->plan, array);
        if (other)
            kiln_c_line(writer->body, depth,
                        "CHECK(clSetKernelArg(%s, %zu, sizeof(cl_mem), swapped ? &%s : &%s));",
                        names->kernel, i, kiln_c_find_array(writer, other)->device,
                        kiln_c_find_array(writer, array)->device);
    }
    kiln_c_line(writer->body, depth,
                "CHECK(clEnqueueNDRangeKernel(queue, %s, %zu, %s, %s, %s, 0, NULL, &event));",
                names->kernel, kiln_shape_rank(step->range.global), names->offset, names->global,
                names->local);
    kiln_c_line(writer->body, depth,
                repeats ? "%s += wait_and_time(event);" : "const double %s = wait_and_time(event);",
                names->time);
}

static void write_all_launches(kiln_c_writer *writer, const step_names *steps)
{
    const kiln_plan *plan = writer->plan;
    GString *body = writer->body;
    kiln_c_step(writer, "Launch. The call only puts the work in the queue; its event tells when "
                        "the work is done, and how long it took. A first launch is often slow.");
    kiln_c_line(body, 1, "cl_event event;");
    if (plan->launches > 1)
        kiln_c_line(body, 1, "for (int launch = 0; launch < %zu; launch++) {", plan->launches);
    if (swapped_with(plan, plan->swap[0])) {
        kiln_c_comment(body, 2, "%s and %s change places at each launch, so nothing is copied.",
                       plan->swap[0]->name, plan->swap[1]->name);
        kiln_c_line(body, 2, "const int swapped = launch %% 2;");
    }
    for (size_t i = 0; i < plan->step_count; i++)
        write_launch(writer, &steps[i]);
    if (plan->launches > 1)
        kiln_c_line(body, 1, "}");
    for (size_t i = 0; i < plan->step_count; i++) {
        g_autofree char *label = kiln_c_identifier(steps[i].step->kernel->summary.name);
        kiln_c_line(body, 1, "printf(\"%s took %%.3f ms%s\\n\", %s);", label,
                    plan->launches > 1 ? " in all" : "", steps[i].time);
    }
}

void kiln_c_write_launches(kiln_c_writer *writer)
{
    const kiln_plan *plan = writer->plan;
    const bool several = plan->step_count > 1;
    g_autofree step_names *steps = g_new0(step_names, plan->step_count);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(declared_value));
    kiln_c_step(writer, several ? "Pick each kernel out of the program, and set its arguments by "
                                  "their positions."
                                : "Pick the kernel out of the program, and set its arguments by "
                                  "their positions.");
    for (size_t i = 0; i < plan->step_count; i++) {
        const char *name = plan->steps[i].kernel->summary.name;
        steps[i].step = &plan->steps[i];
        steps[i].prefix = several ? kiln_c_declare(writer, "", name, "_") : "";
        steps[i].kernel = kiln_c_declare(writer, steps[i].prefix, "kernel", "");
        g_string_append_c(writer->body, '\n');
        write_kernel(writer, &steps[i], values);
    }
    kiln_c_step(writer, "Choose the range. The global size counts the work-items in each "
                        "dimension. The local size is one work-group's, and must divide it.");
    for (size_t i = 0; i < plan->step_count; i++)
        write_range(writer, &steps[i]);
    write_all_launches(writer, steps);
}
