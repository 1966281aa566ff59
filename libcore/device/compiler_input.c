#include "device/compiler_input.h"

#include "base/error.h"
#include "source/relink.h"
#include "source/widen.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define DESCRIPTORS "/proc/self/fd/"

/* It starts with a #line directive. */
typedef struct kiln_memory_file {
    int descriptor;
    const char *path;
    const char *label;
    size_t line; /* the one line that it all stands for; 0 for a header */
} memory_file;

static bool fail(kiln_error *error)
{
    return kiln_refuse(error, "Could not hand the headers to the compiler: %s.", strerror(errno));
}

static const memory_file *open_file(kiln_compiler_input *input, const char *label, size_t line,
                                    kiln_error *error)
{
    const int descriptor = memfd_create("kiln-header", MFD_CLOEXEC);
    if (descriptor < 0) {
        (void)fail(error);
        return NULL;
    }
    input->files[input->file_count] = (memory_file){
        descriptor, kiln_pool_print(&input->pool, DESCRIPTORS "%d", descriptor), label, line};
    return &input->files[input->file_count++];
}

static const char *place_of(kiln_pool *pool, const memory_file *file)
{
    return kiln_pool_print(pool, "#line %zu \"%s\"\n", file->line ? file->line : 1, file->label);
}

/* A replacement of several lines gets a file of its own, so that the lines after it stay put. */
static bool replace_link(kiln_compiler_input *input, const kiln_source *source,
                         const kiln_link *link, const char *const *paths, const char **replacement,
                         kiln_error *error)
{
    kiln_pool *pool = &input->pool;
    if (!kiln_link_grows(link)) {
        *replacement = kiln_link_rewrite(pool, link, paths, "");
        return true;
    }
    const memory_file *file =
        open_file(input, kiln_source_label(pool, source, link->file), link->line, error);
    if (!file)
        return false;
    const char *place = place_of(pool, file);
    *replacement = kiln_pool_print(pool, "include \"%s\"", file->path);
    return dprintf(file->descriptor, "%s%*s%s\n", place, (int)link->indent, "#",
                   kiln_link_rewrite(pool, link, paths, place)) >= 0 ||
           fail(error);
}

static bool open_headers(kiln_compiler_input *input, const kiln_source *source, const char **paths,
                         kiln_error *error)
{
    for (size_t i = 1; i < source->file_count; i++) {
        const memory_file *file =
            open_file(input, kiln_source_label(&input->pool, source, i), 0, error);
        if (!file)
            return false;
        paths[i] = file->path;
    }
    return true;
}

static const char *text_of(kiln_compiler_input *input, const kiln_source *source, size_t file,
                           const char *const *replacements)
{
    const char *text = kiln_source_relink(&input->pool, source, file, replacements);
    return input->in_double ? kiln_widen_text(&input->pool, text) : text;
}

static bool write_headers(kiln_compiler_input *input, const kiln_source *source,
                          const char *const *replacements, kiln_error *error)
{
    for (size_t i = 1; i < source->file_count; i++) {
        const memory_file *file = &input->files[i - 1];
        if (dprintf(file->descriptor, "%s%s", place_of(&input->pool, file),
                    text_of(input, source, i, replacements)) < 0)
            return fail(error);
    }
    return true;
}

/* After other headers the main file is included as one too, so that its lines stay put. */
static const char *after_preludes(kiln_compiler_input *input, const kiln_source *source,
                                  const char *const *paths, const char *text, kiln_error *error)
{
    kiln_pool *pool = &input->pool;
    const memory_file *file = open_file(input, kiln_source_label(pool, source, 0), 0, error);
    if (!file ||
        (dprintf(file->descriptor, "%s%s", place_of(pool, file), text) < 0 && !fail(error)))
        return NULL;
    return kiln_pool_print(pool, "%s#include \"%s\"\n",
                           kiln_source_include_preludes(pool, source, paths), file->path);
}

bool kiln_compiler_input_open(kiln_compiler_input *input, const kiln_source *source,
                              const char *appendix, bool in_double, kiln_error *error)
{
    *input = (kiln_compiler_input){.in_double = in_double};
    kiln_pool *pool = &input->pool;
    const kiln_links *links = &source->links;
    const char **paths = kiln_pool_alloc(pool, source->file_count, sizeof *paths);
    const char **replacements = kiln_pool_alloc(pool, links->count, sizeof *replacements);
    input->files = kiln_pool_alloc(pool, source->file_count + links->count, sizeof *input->files);
    if (!paths || !replacements || !input->files)
        return kiln_fail_memory(error);
    bool ok = open_headers(input, source, paths, error);
    for (size_t i = 0; ok && i < links->count; i++)
        ok = replace_link(input, source, &links->items[i], paths, &replacements[i], error);
    if (!ok || !write_headers(input, source, replacements, error))
        return false;
    const char *text = text_of(input, source, 0, replacements);
    if (source->prelude_count > 0 && !(text = after_preludes(input, source, paths, text, error)))
        return false;
    input->text = kiln_pool_print(pool, "%s%s%s", in_double ? kiln_widen_prelude(pool, source) : "",
                                  *text ? text : "\n", appendix);
    return !pool->exhausted || kiln_fail_memory(error);
}

void kiln_compiler_input_close(kiln_compiler_input *input)
{
    for (size_t i = 0; i < input->file_count; i++)
        close(input->files[i].descriptor);
    kiln_pool_clear(&input->pool);
}

/* Copies the path at `at`, changed if it is one of ours with a line after it. Gives its end. */
static const char *relabel_place(FILE *out, const kiln_compiler_input *input, const char *at)
{
    for (size_t i = 0; i < input->file_count; i++) {
        const memory_file *file = &input->files[i];
        const size_t length = strlen(file->path);
        if (strncmp(at, file->path, length) != 0 || at[length] != ':' ||
            !kiln_is_digit(at[length + 1]))
            continue;
        char *end = NULL;
        const size_t line = strtoul(at + length + 1, &end, 10);
        (void)fprintf(out, "%s:%zu", file->label, file->line ? file->line : line - 1);
        return end;
    }
    (void)fputs(DESCRIPTORS, out);
    return at + strlen(DESCRIPTORS);
}

const char *kiln_compiler_input_relabel(kiln_compiler_input *input, const char *log)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return log;
    for (const char *found; (found = strstr(log, DESCRIPTORS));
         log = relabel_place(out, input, found))
        (void)fwrite(log, 1, (size_t)(found - log), out);
    (void)fputs(log, out);
    (void)fclose(out);
    const char *relabelled = kiln_pool_string(&input->pool, text ? text : "");
    free(text);
    return relabelled;
}
