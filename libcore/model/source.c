#include "model/source.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "model/build_options.h"
#include "model/token.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    dev_t device;
    ino_t inode;
} file_identity;

typedef struct {
    kiln_pool *pool;
    kiln_source *source;
    kiln_error *error;
    size_t bytes;
    file_identity seen[KILN_MAX_HEADERS];
} loader;

uint64_t kiln_hash_text(uint64_t hash, const char *text)
{
    hash ^= 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return hash;
}

static bool add_text(loader *self, const char *path, const char *text)
{
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) /* a byte-order mark would shift line 1's columns */
        text += 3;
    self->bytes += strlen(text);
    if (self->bytes > KILN_MAX_SOURCE_BYTES)
        return kiln_refuse(self->error, "A source with its headers may hold %s at most.",
                           kiln_format_bytes(KILN_MAX_SOURCE_BYTES).text);
    const kiln_source_file file = {kiln_pool_string(self->pool, path),
                                   kiln_pool_string(self->pool, text)};
    KILN_APPEND(self->pool, self->source->files, self->source->file_count, file);
    self->source->hash = kiln_hash_text(self->source->hash, text);
    return !self->pool->exhausted || kiln_fail_memory(self->error);
}

static bool add_file(loader *self, const char *path)
{
    size_t size = 0;
    char *text = kiln_file_read(path, KILN_MAX_SOURCE_BYTES, &size, self->error);
    if (!text)
        return false;
    const bool ok =
        strlen(text) == size
            ? add_text(self, path, text)
            : kiln_refuse(self->error, "%s is not plain text. If it is UTF-16, save it as UTF-8.",
                          path);
    kiln_pages_free(text);
    return ok;
}

static bool add_header(loader *self, const char *path, const struct stat *status,
                       kiln_source_include include)
{
    const size_t headers = self->source->file_count - 1;
    size_t found = 0;
    while (found < headers && (self->seen[found].device != status->st_dev ||
                               self->seen[found].inode != status->st_ino))
        found++;
    include.header = found + 1;
    KILN_APPEND(self->pool, self->source->includes, self->source->include_count, include);
    if (found < headers)
        return true;
    if (headers == KILN_MAX_HEADERS)
        return kiln_refuse(self->error, "A source may include %zu headers at most.",
                           KILN_MAX_HEADERS);
    self->seen[headers] = (file_identity){status->st_dev, status->st_ino};
    return add_file(self, path);
}

static const char *folder_of(kiln_pool *pool, const char *path)
{
    const size_t length = (size_t)(kiln_base_name(path) - path);
    return length == 0 ? "." : kiln_pool_text(pool, path, length > 1 ? length - 1 : 1);
}

/* A header that is not found is left for the compiler to report: the line may be switched off. */
static bool follow_include(loader *self, size_t file, const char *beside, const char *at)
{
    if (*at != '"' && *at != '<')
        return true;
    const int length = (int)strcspn(++at, "\">\r\n");
    const kiln_source_include include = {file, (size_t)(at - self->source->files[file].text),
                                         .length = (size_t)length};
    for (size_t i = beside ? 0 : 1; i <= self->source->folder_count; i++) {
        const char *folder = i == 0 ? beside : self->source->folders[i - 1];
        char path[PATH_MAX];
        if (*at == '/')
            kiln_print(path, sizeof path, "%.*s", length, at);
        else
            kiln_print(path, sizeof path, "%s/%.*s", folder, length, at);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            return add_header(self, path, &status, include);
    }
    return true;
}

static bool follow_includes(loader *self, size_t index)
{
    const kiln_source_file file = self->source->files[index];
    const char *beside = index == 0 ? NULL : folder_of(self->pool, file.path);
    kiln_lexer lexer = {.at = file.text};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;)
        if (token.kind == KILN_TOKEN_DIRECTIVE && kiln_token_is(token, "include") &&
            !follow_include(self, index, beside, kiln_lexer_peek(lexer).text))
            return false;
    return true;
}

static bool add_folder(kiln_pool *pool, kiln_source *source, const char *folder, kiln_error *error)
{
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        return kiln_refuse(error, "The include folder %s does not exist.", folder);
    const char *own = kiln_pool_string(pool, folder);
    KILN_APPEND(pool, source->folders, source->folder_count, own);
    return true;
}

static bool read_options(kiln_pool *pool, const kiln_build_options *options, kiln_source *source,
                         kiln_error *error)
{
    const char **typed = NULL;
    size_t count = 0;
    if (!kiln_build_options_split(pool, options->options ? options->options : "", &source->options,
                                  &typed, &count, error)) {
        kiln_error_blame(error, "options", NULL);
        return false;
    }
    if (options->path) {
        const char *folder = folder_of(pool, options->path);
        KILN_APPEND(pool, source->folders, source->folder_count, folder);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_folder(pool, source, typed[i], error);
    for (const char *const *folder = options->include_folders; ok && folder && *folder; folder++)
        ok = add_folder(pool, source, *folder, error);
    return ok;
}

bool kiln_source_load(kiln_pool *pool, const kiln_origin *origin, kiln_source *source,
                      kiln_error *error)
{
    *source = (kiln_source){0};
    const kiln_build_options *options = &origin->options;
    const char *path = options->path;
    const char *text = origin->text;
    if (!text && !path)
        return kiln_refuse(error, "There is nothing to build: name a sample or a source file.");
    if (!read_options(pool, options, source, error))
        return false;
    loader self = {.pool = pool, .source = source, .error = error};
    bool ok = text ? add_text(&self, path ? path : origin->name, text) : add_file(&self, path);
    for (size_t i = 0; ok && i < source->file_count; i++)
        ok = follow_includes(&self, i);
    return ok;
}
