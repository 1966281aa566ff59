#include "workbench/export/export.h"

#include "base/error.h"
#include "model/experiment.h"
#include "workbench/export/writer.h"

static void write_device(kiln_c_writer *writer)
{
    GString *body = writer->body;
    g_autofree char *name = kiln_c_string(writer->result->device.name);
    kiln_c_line(body, 1, "cl_int status;");
    kiln_c_step(writer, "Choose a device: the one named on the command line, else the one that "
                        "this program was exported for, else the first.");
    kiln_c_line(body, 1, "const char *exported_for = %s;", name);
    g_string_append(body,
                    "    cl_device_id device = find_device(argc > 1 ? argv[1] : exported_for);\n"
                    "    if (device == NULL && argc == 1)\n"
                    "        device = find_device(\"\");\n"
                    "    if (device == NULL) {\n"
                    "        fprintf(stderr, \"No such OpenCL device was found.\\n\");\n"
                    "        return EXIT_FAILURE;\n"
                    "    }\n");
    kiln_c_step(writer, "Make a context, which owns the device's memory and programs, and a queue, "
                        "which takes commands to the device in order and times them.");
    g_string_append(
        body, "    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);\n"
              "    CHECK(status);\n"
              "    cl_command_queue queue =\n"
              "        clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);\n"
              "    CHECK(status);\n");
    kiln_c_release(writer, "clReleaseContext", "context");
    kiln_c_release(writer, "clReleaseCommandQueue", "queue");
}

static void write_build(kiln_c_writer *writer, const char *source_name)
{
    const kiln_source *source = writer->plan->source;
    GString *body = writer->body;
    const bool includes = source->file_count > 1;
    g_autofree char *words = g_strconcat(source->options, includes ? " -I ." : "", NULL);
    g_autofree char *options = kiln_c_string(g_strstrip(words));
    g_autofree char *path = kiln_c_string(source_name);
    kiln_c_step(writer, "Build the kernel's source. The driver compiles it now, for this device.");
    kiln_c_line(body, 1, "char *source = read_text(%s);", path);
    g_string_append(body,
                    "    cl_program program =\n"
                    "        clCreateProgramWithSource(context, 1, (const char **)&source, NULL, "
                    "&status);\n"
                    "    CHECK(status);\n"
                    "    free(source);\n");
    kiln_c_line(body, 1, "const char *options = %s;", options);
    g_string_append(body, "    status = clBuildProgram(program, 1, &device, options, NULL, NULL);\n"
                          "    print_build_log(program, device);\n"
                          "    CHECK(status);\n");
    kiln_c_release(writer, "clReleaseProgram", "program");
}

static bool write_main(kiln_c_writer *writer, const char *source_name, kiln_error *error)
{
    kiln_c_name_kernels(writer);
    kiln_c_name_arrays(writer);
    g_string_append(writer->body, "int main(int argc, char **argv)\n{\n");
    write_device(writer);
    write_build(writer, source_name);
    kiln_c_write_numbers(writer);
    if (writer->array_count > 0) {
        if (!kiln_c_write_host_arrays(writer, error))
            return false;
        kiln_c_write_uploads(writer);
    }
    kiln_c_write_launches(writer);
    kiln_c_write_outputs(writer);
    kiln_c_step(writer, "Release everything, the newest first.");
    g_string_append_printf(writer->body, "%s    return EXIT_SUCCESS;\n}\n", writer->releases->str);
    g_string_insert(writer->body, (gssize)writer->constants_at, writer->constants->str);
    return true;
}

static const char *title_of(const kiln_c_writer *writer)
{
    const kiln_plan *plan = writer->plan;
    const char *title = kiln_plan_setting(plan, KILN_KEY_TITLE, NULL);
    if (title || !plan->defaults.name)
        return title ? title : writer->result->kernel;
    return kiln_pool_print(writer->pool, "%s (%s). %s.", plan->defaults.name,
                           plan->defaults.variant, plan->defaults.summary);
}

static const char *guesses_text(kiln_c_writer *writer)
{
    const kiln_result *result = writer->result;
    GString *text = g_string_new("Kiln guessed these, so check that they suit the kernel:");
    for (size_t i = 0; i < result->guess_count; i++)
        g_string_append_printf(text, " %s%s", result->guesses[i].setting,
                               i + 1 < result->guess_count ? "," : ".");
    return kiln_c_keep(writer, g_string_free(text, FALSE));
}

static GBytes *assemble(kiln_c_writer *writer, const char *source_name)
{
    GString *text = g_string_new("/*\n");
    kiln_c_paragraph(text, title_of(writer));
    kiln_c_paragraph(text, kiln_pool_print(writer->pool,
                                           "An OpenCL host program for %s, exported by Kiln. To "
                                           "build and run it, in this folder:",
                                           source_name));
    g_string_append(text, " *     " KILN_EXPORT_BUILD_LINE
                          "\n *     ./host [PART OF A DEVICE'S NAME]\n *\n");
    if (writer->result->guess_count > 0)
        kiln_c_paragraph(text, guesses_text(writer));
    g_string_append(text, " * Start reading at main(), whose steps are those of nearly every "
                          "OpenCL program.\n */\n");
    kiln_c_prepend_helpers(writer->body);
    return g_string_free_to_bytes(g_string_append(text, writer->body->str));
}

static void add_notes(const kiln_c_writer *writer)
{
    kiln_result *result = writer->result;
    bool guessed = false;
    for (size_t i = 0; i < writer->array_count; i++)
        guessed |= writer->arrays[i].array->slack > 0;
    if (guessed)
        kiln_result_add_note(result, "The program prints only as many elements as were guessed. "
                                     "Set the arrays' counts to be sure of seeing all.");
    const kiln_experiment *experiment = writer->plan->experiment;
    if (kiln_experiment_text(experiment, KILN_KEY_SAVE, NULL))
        kiln_result_add_note(result, "The program saves no array. “kiln run” does.");
}

static bool export(kiln_c_writer *writer, kiln_error *error)
{
    const kiln_source *source = writer->plan->source;
    kiln_export_folder_add(writer->files, "host.c", NULL); /* first, so that it gets that name */
    const char *source_name = kiln_export_folder_add_source(writer->files, source);
    if (!kiln_c_can_express(writer->plan, error) || !write_main(writer, source_name, error))
        return false;
    g_array_index(writer->files, kiln_export_file, 0).bytes = assemble(writer, source_name);
    if (writer->pool->exhausted)
        return kiln_fail_memory(error);
    add_notes(writer);
    return true;
}

GArray *kiln_export(const kiln_plan *plan, kiln_result *result)
{
    kiln_pool pool = {0};
    g_auto(kiln_c_writer) writer = {0};
    kiln_c_writer_init(&writer, plan, result, &pool);
    kiln_error error;
    const bool ok = export(&writer, &error);
    if (!ok)
        kiln_result_fail(result, &error);
    kiln_pool_clear(&pool);
    return ok ? g_array_ref(writer.files) : NULL;
}
