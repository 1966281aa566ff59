/* A program written against release 1.0. It names every function, field and constant that the
 * headers declare. If a change to Kiln breaks it, that change is at fault: leave this file alone.
 * It runs in its own folder. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <kiln/kiln.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static kiln_error error;

static void expect_at(bool ok, int line, const char *claim)
{
    if (!ok) {
        (void)fprintf(stderr, "Line %d: %s is false. %s\n", line, claim, error.message);
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(claim) expect_at((claim), __LINE__, #claim)
#define SAME(text, wanted) EXPECT(strcmp(text, wanted) == 0)

static void statuses(void)
{
    static const struct {
        kiln_status status;
        const char *name;
    } all[] = {
        {KILN_RAN, "ran"},
        {KILN_VERIFIED, "verified"},
        {KILN_BUILT, "built"},
        {KILN_WRONG, "wrong"},
        {KILN_OVERRUN, "overrun"},
        {KILN_UNSAFE, "unsafe"},
        {KILN_REFUSED, "refused"},
        {KILN_BUILD_FAILED, "build-failed"},
        {KILN_CRASHED, "crashed"},
        {KILN_TIMED_OUT, "timed-out"},
        {KILN_NO_DEVICE, "no-device"},
        {KILN_UNSUPPORTED, "unsupported"},
        {KILN_CANCELLED, "cancelled"},
    };
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        EXPECT((size_t)all[i].status == i);
        SAME(kiln_status_name(all[i].status), all[i].name);
        EXPECT(kiln_status_is_success(all[i].status) == (i < 3));
    }
    SAME(kiln_cl_error_name(CL_INVALID_WORK_GROUP_SIZE), "CL_INVALID_WORK_GROUP_SIZE");
    EXPECT(*kiln_cl_error_explanation(CL_INVALID_WORK_GROUP_SIZE));
}

static void samples(void)
{
    static const char *const names[] = {"hello",  "mult", "saxpy",      "vadd",      "square",
                                        "sum",    "dot",  "scan",       "histogram", "transpose",
                                        "matmul", "blur", "mandelbrot", "life",      "nbody"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const kiln_sample *sample = kiln_sample_find(names[i]);
        EXPECT(sample && kiln_sample_at(i));
        SAME(kiln_sample_name(sample), names[i]);
        SAME(kiln_sample_variant(sample, 0), "naive");
        EXPECT(*kiln_sample_summary(sample) && strstr(kiln_sample_source(sample), "kernel"));
    }
    EXPECT(!kiln_sample_find("no such sample") && !kiln_sample_at(SIZE_MAX));
}

static kiln_context *open_processor(void)
{
    kiln_device_list *list = kiln_device_list_new(&error);
    EXPECT(list && list->platform_count > 0 && list->device_count > 0);
    EXPECT(!kiln_device_list_choose(list, "no such device", &error));
    EXPECT(error.status == KILN_REFUSED && error.cl_code == 0 && *error.message);
    const kiln_device *cpu = kiln_device_list_choose(list, "cpu", &error);
    EXPECT(cpu && cpu >= list->devices && cpu < list->devices + list->device_count);

    const kiln_platform *platform = &list->platforms[cpu->platform_index];
    SAME(platform->name, cpu->platform);
    EXPECT(*platform->vendor && *platform->version && cpu->index < platform->device_count);
    const kiln_device_type types[] = {KILN_DEVICE_CPU, KILN_DEVICE_GPU, KILN_DEVICE_ACCELERATOR,
                                      KILN_DEVICE_SIMULATOR};
    for (size_t i = 0; i < 4; i++)
        EXPECT((cpu->type == types[i]) == (i == 0));
    EXPECT(*cpu->vendor && *cpu->version && *cpu->driver);
    EXPECT(cpu->compute_units > 0 && cpu->clock_mhz < 100000);
    EXPECT(cpu->global_memory >= cpu->largest_buffer && cpu->global_memory > cpu->global_cache);
    EXPECT(cpu->local_memory > 0 && cpu->constant_memory > 0);
    EXPECT(cpu->largest_work_group > 0 && cpu->largest_work_items[2] > 0);
    EXPECT(cpu->has_images == (cpu->largest_image[1] > 0));
    EXPECT(cpu->has_doubles && cpu->shares_host_memory && !cpu->emulated);

    kiln_context *context = kiln_context_open(cpu->id, &error);
    EXPECT(context);
    SAME(kiln_context_device(context)->name, cpu->name);
    kiln_device_list_free(list);
    return context;
}

static void buffers(kiln_context *context)
{
    const int32_t numbers[] = {1, 2, 3, 4};
    const size_t size = sizeof numbers;
    kiln_buffer *buffer = kiln_buffer_new(context, size, &error);
    kiln_pinned *pinned = kiln_pinned_new(context, size, &error);
    EXPECT(buffer && pinned);
    const kiln_wait wait = KILN_BLOCKING;
    EXPECT(kiln_buffer_write(buffer, 0, size, numbers, wait, &error));
    const kiln_access ways[] = {KILN_ACCESS_READ, KILN_ACCESS_READ_WRITE, KILN_ACCESS_OVERWRITE};
    for (size_t i = 0; i < 3; i++) {
        int32_t *mapped = kiln_buffer_map(buffer, 4 * i, 4, ways[i], wait, &error);
        EXPECT(mapped && (i == 2 || *mapped == numbers[i]));
        if (i > 0)
            *mapped = -numbers[i];
        EXPECT(kiln_buffer_unmap(buffer, mapped, &error));
    }
    EXPECT(kiln_buffer_read(buffer, 0, size, kiln_pinned_data(pinned), KILN_NON_BLOCKING, &error));
    EXPECT(kiln_context_finish(context, NULL, &error));
    EXPECT(memcmp(kiln_pinned_data(pinned), (int32_t[]){1, -2, -3, 4}, size) == 0);

    int32_t last = 0;
    EXPECT(clEnqueueReadBuffer(kiln_context_cl_queue(context), kiln_buffer_cl_mem(buffer), CL_TRUE,
                               12, 4, &last, 0, NULL, NULL) == CL_SUCCESS);
    EXPECT(last == 4);
    kiln_pinned_free(pinned);
    kiln_buffer_free(buffer);
}

static void handles(kiln_context *context, kiln_program *program, kiln_kernel *kernel)
{
    cl_device_id device = NULL;
    cl_context owner = NULL;
    cl_program parent = NULL;
    clGetKernelInfo(kiln_kernel_cl_kernel(kernel), CL_KERNEL_PROGRAM, sizeof parent, &parent, NULL);
    EXPECT(parent == kiln_program_cl_program(program));
    clGetProgramInfo(parent, CL_PROGRAM_CONTEXT, sizeof owner, &owner, NULL);
    EXPECT(owner == kiln_context_cl_context(context));
    clGetContextInfo(owner, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);
    EXPECT(device == kiln_context_cl_device(context));
}

static void launches(kiln_context *context)
{
    static const char source[] =
        "#include <extra.cl>\n"
        "kernel void mix_up(int k, global const int *in, global int *out, global int *both,\n"
        "                   global int *kept, local int *room) {\n"
        "    size_t i = get_global_id(0), own = get_local_id(0);\n"
        "    room[own] = in[i] * k + EXTRA * SCALE;\n"
        "    kept[i] = out[i] = room[own];\n"
        "    both[i] += 1;\n"
        "}\n";
    const char *const folders[] = {".", NULL};
    const kiln_build_options options = {
        .options = "-D SCALE=1", .path = "mix.cl", .include_folders = folders};
    char *log = NULL;
    kiln_program *program = kiln_program_build(context, source, &options, &log, &error);
    EXPECT(program && log);
    free(log);
    kiln_kernel *kernel = kiln_program_kernel(program, "mix_up", &error);
    kiln_buffer *kept = kiln_buffer_new(context, 3 * sizeof(int32_t), &error);
    EXPECT(kernel && kept);
    handles(context, program, kernel);

    const int32_t k = 2;
    const int32_t in[] = {1, 2, 3};
    int32_t out[3];
    int32_t both[] = {10, 20, 30};
    const kiln_arg args[] = {kiln_arg_value(&k, sizeof k),  kiln_arg_in(in, sizeof in),
                             kiln_arg_out(out, sizeof out), kiln_arg_in_out(both, sizeof both),
                             kiln_arg_buffer(kept),         kiln_arg_local(2 * sizeof(int32_t))};
    const kiln_range range = {.global = {2}, .local = {2}, .offset = {1}};
    EXPECT(!kiln_launch(kernel, args, 5, &range, &error) && error.status == KILN_REFUSED);
    EXPECT(kiln_launch(kernel, args, 6, &range, &error));
    EXPECT(out[1] == 104 && out[2] == 106 && both[0] == 10 && both[2] == 31);
    kiln_profile profile;
    EXPECT(kiln_context_finish(context, &profile, &error));
    EXPECT(profile.upload > 0 && profile.download > 0 && !profile.host_clock);
    EXPECT(profile.kernel > 0 && profile.kernel_span == profile.kernel);

    EXPECT(kiln_context_set_timing(context, false, &error)); /* for the rest of the program, too */
    EXPECT(kiln_launch(kernel, args, 6, &range, &error) && both[2] == 32);
    EXPECT(kiln_context_finish(context, &profile, &error) && profile.kernel == 0);
    kiln_buffer_free(kept);
    kiln_program_free(program);
}

#define SET(experiment, ...) set(experiment, (const char *const[]){__VA_ARGS__, NULL})

static kiln_experiment *set(kiln_experiment *experiment, const char *const *pairs)
{
    EXPECT(experiment);
    for (; *pairs; pairs += 2)
        EXPECT(kiln_experiment_set(experiment, pairs[0], pairs[1], &error));
    return experiment;
}

static void routines(kiln_context *context, const kiln_experiment *saxpy)
{
    kiln_routine *routine = kiln_routine_new(context, saxpy, &error);
    const float x[] = {1, 2, 3, 4};
    float y[] = {1, 1, 1, 1};
    const kiln_arg arrays[] = {kiln_arg_in(x, sizeof x), kiln_arg_in_out(y, sizeof y)};
    EXPECT(routine && kiln_routine_launch(routine, arrays, 2, &error));
    EXPECT(y[0] == 4 && y[3] == 13);
    kiln_routine_free(routine);
}

static bool note_phase(kiln_phase phase, double fraction, void *user_data)
{
    *(unsigned *)user_data |= 1U << phase;
    return fraction >= 0 && fraction <= 1;
}

static void verified_sample(kiln_context *context, const kiln_experiment *saxpy)
{
    unsigned phases = 0;
    const kiln_progress_fn progress = note_phase;
    kiln_result *result =
        kiln_run(context, saxpy, &(kiln_run_options){.progress = progress, .user_data = &phases});
    EXPECT(result && result->status == KILN_VERIFIED && !result->setting);
    const unsigned usual = 1U << KILN_PHASE_BUILD | 1U << KILN_PHASE_PLAN | 1U << KILN_PHASE_FILL |
                           1U << KILN_PHASE_WARM_UP | 1U << KILN_PHASE_MEASURE |
                           1U << KILN_PHASE_VERIFY;
    EXPECT((phases & usual) == usual && !(phases & 1U << KILN_PHASE_REFERENCE));
    SAME(result->kernel, "saxpy");
    SAME(result->variant, "naive");
    SAME(result->transfer, "copy");
    SAME(result->device.id, kiln_context_device(context)->id);
    EXPECT(result->n == 4 && result->range.global[0] >= 4);
    EXPECT(result->launches == 1 && result->repeats == 3 && !result->host_clock);
    EXPECT(result->gb_per_s > 0 && result->gflop_per_s > 0 && result->speedup > 0);
    const kiln_times time = result->time_ns;
    EXPECT(time.build >= 0 && time.upload > 0 && time.download > 0 && time.host > 0);
    EXPECT(time.kernel_min <= time.kernel && time.kernel <= time.kernel_max && time.total > 0);

    float y[2];
    EXPECT(kiln_result_read(result, "y", 2 * sizeof *y, sizeof y, y, &error));
    EXPECT(y[0] == 7 && y[1] == 10);
    const kiln_value first = result->outputs[0].samples[0].value;
    EXPECT(first.kind == KILN_VALUE_FLOAT && first.real == 1);
    kiln_result_free(result);
}

static const char two_kernels[] =
    "#include \"extra.cl\"\n"
    "kernel void up(global int *s, global ulong *u, global double *d) {\n"
    "    size_t i = get_global_id(0);\n"
    "    s[i] -= 5; u[i] += 5; d[i] += 0.5;\n"
    "}\n"
    "kernel void every_kind(int v, global int *g, constant int *c, local int *l,\n"
    "                       read_only image2d_t picture, sampler_t sampler) {\n"
    "    l[get_local_id(0)] = read_imagei(picture, sampler, (int2)(0)).x;\n"
    "    g[get_global_id(0)] = v + c[0] + l[get_local_id(0)];\n"
    "}\n";

static void wrong_pipeline(kiln_context *context)
{
    kiln_experiment *experiment =
        SET(kiln_experiment_new(), "code", two_kernels, "include", ".", "size", "2", "arg.s", "i",
            "arg.u", "i", "arg.d", "i", "expect.s", "[-10,-8]", "repeat", "1");
    SET(kiln_experiment_add_step(experiment, "first", &error), "kernel", "up");
    kiln_experiment_free(
        SET(kiln_experiment_add_step(experiment, "second", &error), "kernel", "up"));
    kiln_result *result = kiln_run(context, experiment, NULL);
    EXPECT(result && result->status == KILN_WRONG && *result->message && isnan(result->gb_per_s));
    EXPECT(result->output_count == 3);

    const kiln_output *s = &result->outputs[0];
    SAME(s->name, "s");
    SAME(s->type, "int");
    EXPECT(s->count == 2 && s->sum == -19 && !s->text && s->sample_count == 2);
    EXPECT(s->checked && s->mismatches == 1 && s->largest_error == 1);
    EXPECT(s->unwritten == 0 && s->nans == 0 && s->infinities == 0);
    const kiln_element *bad = &s->samples[1];
    EXPECT(bad->index == 1 && bad->mismatch && bad->value.kind == KILN_VALUE_SIGNED);
    EXPECT(bad->value.integer == -9 && bad->expected.integer == -8);
    const kiln_element *u = &result->outputs[1].samples[1];
    const kiln_value_kind unchecked = u->expected.kind;
    EXPECT(u->value.kind == KILN_VALUE_UNSIGNED && u->value.natural == 11);
    EXPECT(unchecked == KILN_VALUE_NONE);
    const kiln_value d = result->outputs[2].samples[1].value;
    EXPECT(d.kind == KILN_VALUE_DOUBLE && d.real == 2);
    for (size_t i = 0; i < result->note_count; i++)
        EXPECT(*result->notes[i]);
    kiln_result_free(result);
    kiln_experiment_free(experiment);
}

static void own_handles(kiln_context *context)
{
    cl_context owner = kiln_context_cl_context(context);
    int32_t pixel[] = {300, 0, 0, 0};
    const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
    cl_mem image =
        clCreateImage(owner, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape, pixel, NULL);
    cl_mem table =
        clCreateBuffer(owner, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 4, &(int32_t){20}, NULL);
    cl_sampler sampler =
        clCreateSampler(owner, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
    const kiln_build_options options = {.include_folders = (const char *const[]){".", NULL}};
    kiln_program *program = kiln_program_build(context, two_kernels, &options, NULL, &error);
    EXPECT(image && table && sampler && program);

    const int32_t one = 1;
    int32_t sum = 0;
    const kiln_arg args[] = {kiln_arg_value(&one, 4), kiln_arg_out(&sum, 4),
                             kiln_arg_cl_mem(table),  kiln_arg_local(4),
                             kiln_arg_cl_mem(image),  kiln_arg_cl_sampler(sampler)};
    kiln_kernel *kernel = kiln_program_kernel(program, "every_kind", &error);
    EXPECT(kernel && kiln_launch(kernel, args, 6, &(kiln_range){.global = {1}}, &error));
    EXPECT(sum == 321);
    kiln_program_free(program);
    clReleaseSampler(sampler);
    clReleaseMemObject(table);
    clReleaseMemObject(image);
}

static void inspection(kiln_context *context)
{
    kiln_experiment *experiment = SET(kiln_experiment_new(), "code", two_kernels, "include", ".",
                                      "kernel", "every_kind", "arg.v", "7");
    kiln_result *result = kiln_inspect(context, experiment);
    EXPECT(result && result->status == KILN_BUILT && result->kernel_count == 2);
    EXPECT(result->header_count == 1 && strstr(result->headers[0], "extra.cl"));
    const kiln_kernel_summary *up = &result->kernels[0];
    SAME(up->name, "up");
    EXPECT(strstr(up->signature, "double") && up->required_work_group[0] == 0);
    EXPECT(up->largest_work_group >= up->work_group_multiple);
    EXPECT(up->local_memory == 0 && up->private_memory < 1000000);

    const kiln_parameter_kind kinds[] = {KILN_PARAMETER_VALUE,    KILN_PARAMETER_GLOBAL,
                                         KILN_PARAMETER_CONSTANT, KILN_PARAMETER_LOCAL,
                                         KILN_PARAMETER_IMAGE,    KILN_PARAMETER_SAMPLER};
    EXPECT(result->argument_count == 6);
    for (size_t i = 0; i < 6; i++)
        EXPECT(result->arguments[i].kind == kinds[i]);
    const kiln_argument *v = &result->arguments[0];
    SAME(v->name, "v");
    SAME(v->type, "int");
    SAME(v->value, "7");
    EXPECT(v->count == 0 && v->components == 1);
    EXPECT(result->guess_count > 0);
    const kiln_guess *guess = &result->guesses[0];
    EXPECT(*guess->reason && kiln_experiment_set(experiment, guess->setting, guess->value, &error));
    kiln_result_free(result);
    kiln_experiment_free(experiment);
}

static void failed_build(kiln_context *context)
{
    kiln_experiment *experiment = SET(kiln_experiment_new(), "code", "\nkernel void k() { oops; }");
    kiln_result *result = kiln_run(context, experiment, NULL);
    EXPECT(result && result->status == KILN_BUILD_FAILED && strstr(result->build_log, "oops"));
    EXPECT(result->diagnostic_count > 0);
    const kiln_diagnostic *first = &result->diagnostics[0];
    const kiln_severity severities[] = {KILN_SEVERITY_ERROR, KILN_SEVERITY_WARNING,
                                        KILN_SEVERITY_NOTE};
    for (size_t i = 0; i < 3; i++)
        EXPECT((first->severity == severities[i]) == (i == 0));
    EXPECT(*first->file && first->line == 2 && first->column == 19 && strstr(first->text, "oops"));
    kiln_result_free(result);
    kiln_experiment_free(experiment);
}

int main(void)
{
    statuses();
    samples();
    kiln_context *context = open_processor();
    buffers(context);
    launches(context);

    kiln_experiment *original =
        SET(kiln_experiment_new(), "sample", "saxpy", "variant", "naive", "size", "4", "arg.a", "3",
            "arg.x", "i", "arg.y", "1", "repeat", "3", "transfer", "copy");
    EXPECT(!kiln_experiment_set(original, "size", "many", &error));
    SAME(error.setting, "size");
    kiln_experiment *saxpy = kiln_experiment_copy(original);
    kiln_experiment_free(original);
    EXPECT(saxpy && !kiln_experiment_get(saxpy, "seed"));
    SAME(kiln_experiment_get(saxpy, "size"), "4");
    routines(context, saxpy);
    verified_sample(context, saxpy);
    kiln_experiment_free(saxpy);

    wrong_pipeline(context);
    own_handles(context);
    inspection(context);
    failed_build(context);
    kiln_context_free(context);
    return 0;
}
