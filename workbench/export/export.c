#include "workbench/export/export.h"

#include "base/error.h"
#include "model/token.h"
#include "workbench/export/writer.h"

/* Functions with two empty lines between them. Each may call those before it. */
static const unsigned char helpers[] = {
#include "helpers.c.inc"
    0};

static void write_device(kiln_c_writer *writer)
{
    GString *body = writer->body;
    g_autofree char *name = kiln_c_string(writer->plan->result->device.name);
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
    const kiln_program *program = writer->plan->program;
    GString *body = writer->body;
    g_autofree char *words =
        g_strconcat(program->options, program->source.file_count > 1 ? " -I." : "", NULL);
    g_autofree char *options = kiln_c_string(g_strstrip(words));
    g_autofree char *path = kiln_c_string(source_name);
    kiln_c_step(writer, "Build the kernel's source. The driver compiles it now, for this device.");
    kiln_c_line(body, 1, "char *source = read_text(%s);", path);
    kiln_c_line(body, 1, "const char *options = %s;", options);
    g_string_append(body,
                    "    cl_program program =\n"
                    "        clCreateProgramWithSource(context, 1, (const char **)&source, NULL, "
                    "&status);\n"
                    "    CHECK(status);\n"
                    "    free(source);\n"
                    "    status = clBuildProgram(program, 1, &device, options, NULL, NULL);\n"
                    "    print_build_log(program, device);\n"
                    "    CHECK(status);\n");
    kiln_c_release(writer, "clReleaseProgram", "program");
}

static bool write_main(kiln_c_writer *writer, const char *source_name, kiln_error *error)
{
    g_string_append(writer->body, "int main(int argc, char **argv)\n{\n");
    write_device(writer);
    write_build(writer, source_name);
    kiln_c_name_arrays(writer);
    if (writer->array_count > 0) {
        if (!kiln_c_write_host_arrays(writer, error))
            return false;
        kiln_c_write_device_arrays(writer);
    }
    kiln_c_write_launches(writer);
    kiln_c_write_outputs(writer);
    kiln_c_step(writer, "Release everything, the newest first.");
    g_string_append_printf(writer->body, "%s    return EXIT_SUCCESS;\n}\n", writer->releases->str);
    return true;
}

/* Comments and strings hold users' words, which call nothing. */
static bool calls(const GString *code, const char *function)
{
    kiln_lexer lexer = {.at = code->str};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;)
        if (kiln_token_is(token, function) && kiln_token_is(kiln_lexer_peek(lexer), "("))
            return true;
    return false;
}

/* What a helper defines first: a function or a macro. */
static char *name_of(const char *helper)
{
    kiln_lexer lexer = {.at = helper};
    kiln_token token = kiln_lexer_next(&lexer);
    while (!kiln_token_is(kiln_lexer_peek(lexer), "("))
        token = kiln_lexer_next(&lexer);
    return g_strndup(token.text, token.length);
}

static void prepend_helpers(GString *code)
{
    g_auto(GStrv) parts = g_strsplit((const char *)helpers, "\n\n\n", -1);
    for (size_t i = g_strv_length(parts); i-- > 0;) {
        g_autofree char *name = name_of(parts[i]);
        if (calls(code, name))
            g_string_prepend(g_string_prepend(code, "\n\n"), g_strchomp(parts[i]));
    }
}

static bool needs_math(const GString *code)
{
    static const char *const functions[] = {"floor", "ceil", "fabs", "sqrt", "exp", "log",  "sin",
                                            "cos",   "fmod", "fmin", "fmax", "pow", "ldexp"};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (calls(code, functions[i]))
            return true;
    return strstr(code->str, "NAN") || strstr(code->str, "INFINITY");
}

static void append_includes(GString *text, const GString *code)
{
    g_string_append_printf(
        text,
        "#define CL_TARGET_OPENCL_VERSION 120 /* every driver has OpenCL 1.2 */\n"
        "#include <CL/cl.h>\n%s\n%s%s"
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\n",
        strstr(code->str, "cl_half_") ? "#include <CL/cl_half.h>\n" : "",
        calls(code, "isprint") ? "#include <ctype.h>\n" : "",
        needs_math(code) ? "#include <math.h>\n" : "");
}

static char *title_of(const kiln_plan *plan)
{
    const char *title = kiln_plan_setting(plan, KILN_KEY_TITLE, NULL);
    g_autofree char *text = title ? g_strdup(title)
                            : plan->sample
                                ? g_strdup_printf("%s (%s). %s", plan->sample->name,
                                                  plan->variant->name, plan->sample->summary)
                                : g_strdup(plan->result->kernel);
    return kiln_c_comment_text(text);
}

static GBytes *assemble(const kiln_c_writer *writer, const char *source_name, const char *build,
                        const char *program)
{
    g_autofree char *title = title_of(writer->plan);
    g_autofree char *source = kiln_c_comment_text(source_name);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "/* %s\n *\n"
                    " * An OpenCL host program for %s, exported by Kiln. In this folder:\n *\n"
                    " *     %s\n *     ./%s [PART OF A DEVICE'S NAME]\n *\n"
                    " * The counts, arguments and ranges in main() belong together, and suit the "
                    "device of step 1.\n * Change one, and the others must follow.\n */\n",
                    title, source, build, program);
    prepend_helpers(writer->body);
    append_includes(text, writer->body);
    return g_string_free_to_bytes(g_string_append(text, writer->body->str));
}

static const char *list_files(kiln_c_writer *writer)
{
    GString *list = g_string_new(NULL);
    for (guint i = writer->bundle->len; i-- > 0;) {
        const char *joint = i == 0 ? "" : i + 1 == writer->bundle->len ? " and " : ", ";
        g_string_prepend(list, g_array_index(writer->bundle, kiln_bundle_file, i).name);
        g_string_prepend(list, joint);
    }
    return kiln_c_keep(writer, g_string_free(list, FALSE));
}

static bool export(kiln_c_writer *writer, const char *folder, kiln_error *error)
{
    const char *source_name =
        kiln_bundle_add_source(writer->bundle, &writer->plan->program->source);
    if (!write_main(writer, source_name, error))
        return false;
    const char *file = kiln_bundle_add(writer->bundle, "host.c", NULL);
    const char *build =
        kiln_pool_print(&writer->pool, "cc -std=c11 -O2 %s -o host -lOpenCL -lm", file);
    g_array_index(writer->bundle, kiln_bundle_file, writer->bundle->len - 1).bytes =
        assemble(writer, source_name, build, "host");
    if (writer->pool.exhausted)
        return kiln_fail_memory(error);
    kiln_result *result = writer->plan->result;
    result->message =
        kiln_pool_print(kiln_result_pool(result), "Wrote %s in %s. There, run: %s && ./host",
                        list_files(writer), folder, build);
    return kiln_bundle_write(writer->bundle, folder, error);
}

void kiln_export(kiln_result *result, const char *folder)
{
    g_autoptr(GArray) bundle = kiln_bundle_new();
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) releases = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    kiln_c_writer writer = {kiln_result_plan(result), bundle, body, names, .releases = releases};
    kiln_error error;
    if (!export(&writer, folder, &error))
        kiln_result_fail(result, &error);
    kiln_pool_clear(&writer.pool);
}
