#include "workbench/server/driver_code.h"

#include "base/error.h"
#include "model/result.h"
#include "source/build_log.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const char *bytes;
    size_t size;
} blob;

enum {
    NEWEST_LLVM = 40,
    OLDEST_LLVM = 11
};

static bool starts_with(blob binary, const char *magic)
{
    return binary.size >= strlen(magic) && memcmp(binary.bytes, magic, strlen(magic)) == 0;
}

/* What a program prints for `input`. Disassemblers seek, so they get a file in memory. */
static char *run_tool(const char *program, const char *option, const char *other_option, blob input,
                      kiln_error *error)
{
    const int file = memfd_create("kiln-binary", 0);
    if (file < 0 || write(file, input.bytes, input.size) != (ssize_t)input.size) {
        (void)kiln_refuse(error, "%s could not be given it: %s.", program, g_strerror(errno));
        if (file >= 0)
            close(file);
        return NULL;
    }
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    const char *words[] = {program, option, other_option, path, NULL};
    g_autofree char *output = NULL;
    int status = 0;
    const GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_STDERR_TO_DEV_NULL;
    const bool started =
        g_spawn_sync(NULL, (char **)words, NULL, flags, NULL, NULL, &output, NULL, &status, NULL);
    close(file);
    if (started && status == 0)
        return g_steal_pointer(&output);
    (void)kiln_refuse(error, started ? "%s could not read it." : "that needs the program %s.",
                      program);
    return NULL;
}

/* The newest, since LLVM reads older bitcode but not newer. */
static char *find_llvm_dis(void)
{
    for (int version = NEWEST_LLVM; version >= OLDEST_LLVM; version--) {
        g_autofree char *name = g_strdup_printf("llvm-dis-%d", version);
        g_autofree char *path = g_find_program_in_path(name);
        if (path)
            return g_steal_pointer(&name);
    }
    return g_strdup("llvm-dis");
}

static bool append_ir(GString *code, blob bitcode, kiln_error *error)
{
    g_autofree char *program = find_llvm_dis();
    g_autofree char *ir = run_tool(program, "-o", "-", bitcode, error);
    if (ir) /* its first line names the file in memory */
        g_string_append_printf(code, "; LLVM IR%s", ir + strcspn(ir, "\n"));
    return ir != NULL;
}

/* PoCL's binary is an archive in which a file is its path, a 32-bit size and its bytes. The size
 * is 0 when there is no such file. */
static blob find_pocl_file(blob binary, const char *path)
{
    const char *found = memmem(binary.bytes, binary.size, path, strlen(path));
    guint32 size = 0;
    const size_t start = found ? (size_t)(found - binary.bytes) + strlen(path) + sizeof size : 0;
    if (!found || start > binary.size)
        return (blob){0};
    memcpy(&size, binary.bytes + start - sizeof size, sizeof size);
    return size <= binary.size - start ? (blob){binary.bytes + start, size} : (blob){0};
}

/* One function of an object file, under the heading of its kernel. */
static bool append_assembly(GString *code, blob object, const char *function, const char *kernel,
                            kiln_error *error)
{
    g_autofree char *option = g_strconcat("--disassemble=", function, NULL);
    g_autofree char *listing =
        object.size ? run_tool("objdump", option, "--no-show-raw-insn", object, error)
                    : g_strdup("");
    if (!listing)
        return false;
    const char *start = strstr(listing, ">:\n");
    if (!start)
        return kiln_refuse(error, "its binary holds no machine code for %s.", kernel);
    const char *end = strstr(start, "\n\n");
    g_string_append_printf(code, "%s# %s: assembly for a work-group of any size",
                           code->len ? "\n\n" : "", kernel);
    g_string_append_len(code, start + 2, end ? end - (start + 2) : -1);
    return true;
}

/* The library for any work-group size. Its other functions are copies, and start-up code. */
static bool append_pocl_kernel(GString *code, blob binary, const char *kernel, kiln_error *error)
{
    g_autofree char *plain_path = g_strdup_printf("/%s/0-0-0/%s.so", kernel, kernel);
    const bool renamed = find_pocl_file(binary, plain_path).size == 0;
    g_autofree char *name = g_strconcat(renamed ? KILN_POCL_PREFIX : "", kernel, NULL);
    g_autofree char *path = g_strdup_printf("/%s/0-0-0/%s.so", name, name);
    g_autofree char *function = g_strdup_printf("_pocl_kernel_%s_workgroup", name);
    return append_assembly(code, find_pocl_file(binary, path), function, kernel, error);
}

/* Intel's binary for processors is an ELF file that holds another, in the section .ocl.obj. */
static blob find_intel_object(blob binary)
{
    static const char magic[] = "\177ELF";
    const char *inner =
        starts_with(binary, magic) && memmem(binary.bytes, binary.size, ".ocl.obj", 8)
            ? memmem(binary.bytes + 1, binary.size - 1, magic, strlen(magic))
            : NULL;
    return (blob){inner, inner ? binary.size - (size_t)(inner - binary.bytes) : 0};
}

static bool append_intel(GString *code, blob object, const kiln_result *result, kiln_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < result->kernel_count; i++)
        ok = append_assembly(code, object, result->kernels[i].name, result->kernels[i].name, error);
    return ok;
}

static bool append_pocl(GString *code, blob binary, const kiln_result *result, kiln_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < result->kernel_count; i++)
        ok = append_pocl_kernel(code, binary, result->kernels[i].name, error);
    if (ok)
        return true;
    g_string_truncate(code, 0);
    const blob bitcode = find_pocl_file(binary, "/program.bc");
    return bitcode.size > 0 && append_ir(code, bitcode, NULL);
}

static bool append_code(GString *code, blob binary, const kiln_result *result, kiln_error *error)
{
    if (starts_with(binary, "poclbin"))
        return append_pocl(code, binary, result, error);
    const blob object = find_intel_object(binary);
    if (object.size > 0)
        return append_intel(code, object, result, error);
    if (starts_with(binary, "BC\xC0\xDE"))
        return append_ir(code, binary, error);
    while (binary.size > 0 && binary.bytes[binary.size - 1] == '\0')
        binary.size--;
    if (binary.size == 0 || !g_utf8_validate_len(binary.bytes, binary.size, NULL))
        return kiln_refuse(error, "this driver keeps it in a form of its own.");
    g_string_append_len(code, binary.bytes, (gssize)binary.size); /* such as NVIDIA's PTX */
    return true;
}

void kiln_driver_code_add(const kiln_program *program, kiln_result *result)
{
    kiln_error error;
    (void)kiln_refuse(&error, "no kernel was built.");
    size_t size = 0;
    unsigned char *binary =
        result->kernel_count ? kiln_program_binary(program, &size, &error) : NULL;
    g_autoptr(GString) code = g_string_new(NULL);
    if (binary && append_code(code, (blob){(const char *)binary, size}, result, &error))
        kiln_result_edit_extras(result)->driver_code =
            kiln_pool_string(kiln_result_pool(result), g_strchomp(code->str));
    else
        kiln_result_add_note(result, "The driver's code cannot be shown: %s", error.message);
    free(binary);
}
