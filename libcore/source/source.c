#include "source/source.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "model/build_options.h"
#include "source/header_search.h"
#include "source/macros.h"
#include "source/token.h"

#include <string.h>

typedef struct {
    kiln_pool *pool;
    kiln_source *source;
    kiln_error *error;
    kiln_header_search search;
    kiln_file_place places[1 + KILN_MAX_HEADERS];
    size_t bytes;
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
    text += kiln_bom_length(text, strlen(text)); /* it would shift line 1's columns */
    self->bytes += strlen(text);
    if (self->bytes > KILN_MAX_SOURCE_BYTES)
        return kiln_refuse(self->error, "A source with its headers may hold %s at most.",
                           kiln_format_bytes(KILN_MAX_SOURCE_BYTES).text);
    const kiln_source_file file = {kiln_pool_string(self->pool, path),
                                   kiln_pool_string(self->pool, text)};
    KILN_APPEND(self->pool, self->source->files, self->source->file_count, file);
    kiln_links_scan(self->pool, &self->source->links, self->source->file_count - 1, text);
    return !self->pool->exhausted || kiln_fail_memory(self->error);
}

static bool add_file(loader *self, const char *path)
{
    size_t size = 0;
    const kiln_files *files = self->search.files;
    char *text = files->read(files, path, KILN_MAX_SOURCE_BYTES, &size, self->error);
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

static bool has_pragma_once(const char *text)
{
    kiln_lexer lexer = {.at = text};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;)
        if (token.kind == KILN_TOKEN_DIRECTIVE && kiln_token_is(token, "pragma") &&
            kiln_token_is(kiln_lexer_peek(lexer), "once"))
            return true;
    return false;
}

static bool is_same_folder(const loader *self, const char *a, const char *b)
{
    const kiln_files *files = self->search.files;
    if (strcmp(a, b) == 0)
        return true;
    const kiln_entry first = files->find(files, self->pool, a);
    const kiln_entry second = files->find(files, self->pool, b);
    return first.identity && second.identity && strcmp(first.identity, second.identity) == 0;
}

/* A file that is linked into two folders includes from each, so it may have to be two headers. */
static bool is_loaded_as(const loader *self, size_t header, const kiln_file_place *place)
{
    const char *text = self->source->files[header].text;
    const char *identity = self->places[header].identity;
    return identity && strcmp(identity, place->identity) == 0 &&
           (is_same_folder(self, self->places[header].folder, place->folder) ||
            !strstr(text, "include") || has_pragma_once(text));
}

static bool add_header(loader *self, const kiln_file_place *place, size_t *header)
{
    *header = 1;
    while (*header < self->source->file_count && !is_loaded_as(self, *header, place))
        ++*header;
    if (*header < self->source->file_count)
        return true;
    if (*header > KILN_MAX_HEADERS)
        return kiln_refuse(self->error, "A source may include %zu headers at most.",
                           KILN_MAX_HEADERS);
    self->places[*header] = *place;
    return add_file(self, place->path);
}

/* One that is named twice is read once. */
static bool add_prelude(loader *self, const char *path)
{
    const kiln_entry entry = self->search.files->find(self->search.files, self->pool, path);
    if (entry.kind != KILN_ENTRY_FILE)
        return kiln_refuse(self->error, "The header %s %s.", path,
                           entry.kind == KILN_ENTRY_FOLDER ? "is a folder, which is for -I"
                                                           : "does not exist");
    const kiln_file_place place = {path, entry.identity, kiln_folder_of(self->pool, path), 0};
    const size_t known = self->source->file_count;
    size_t header = 0;
    if (!add_header(self, &place, &header))
        return false;
    self->source->prelude_count += header == known;
    return true;
}

static bool add_preludes(loader *self, const char *const *paths)
{
    for (; paths && *paths; paths++)
        if (!add_prelude(self, *paths)) {
            kiln_error_blame(self->error, "header", NULL);
            return false;
        }
    return true;
}

static bool follow_choice(loader *self, const kiln_link *link, kiln_link_choice *choice)
{
    const kiln_file_place place =
        kiln_header_search_find(&self->search, &self->places[link->file], link, choice);
    return !place.identity || add_header(self, &place, &choice->header);
}

static bool follow_link(loader *self, size_t index)
{
    const kiln_link link = self->source->links.items[index]; /* a new header moves them */
    for (size_t i = 0; i < link.choice_count; i++)
        if (!follow_choice(self, &link, &link.choices[i]))
            return false;
    return true;
}

/* A header that a computed name brings in may define what another such name needs. */
static bool follow_links(loader *self)
{
    kiln_source *source = self->source;
    for (size_t followed = 0, known = 0, work = 0; known < source->file_count;) {
        for (; followed < source->links.count; followed++)
            if (!follow_link(self, followed))
                return false;
        known = source->file_count;
        kiln_macros_compute_names(self->pool, &source->links, source->files, source->file_count,
                                  source->options, &work);
        for (size_t i = 0; i < followed; i++)
            if (source->links.items[i].computed && !follow_link(self, i))
                return false;
    }
    return !self->pool->exhausted || kiln_fail_memory(self->error);
}

static bool check_computed(const kiln_source *source, kiln_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < source->links.count; i++)
        count += kiln_link_grows(&source->links.items[i]);
    return count <= KILN_MAX_HEADERS || kiln_refuse(error,
                                                    "A source may have %zu includes by macro at "
                                                    "most, counting the definitions that they use.",
                                                    KILN_MAX_HEADERS);
}

static uint64_t hash_source(const kiln_source *source)
{
    uint64_t hash = source->prelude_count;
    for (size_t i = 0; i < source->file_count; i++)
        hash = kiln_hash_text(hash, source->files[i].text);
    for (size_t i = 0; i < source->links.count; i++)
        for (size_t c = 0; c < source->links.items[i].choice_count; c++)
            hash = kiln_hash_text(hash,
                                  kiln_format_count(source->links.items[i].choices[c].header).text);
    return hash;
}

static bool read_options(loader *self, const kiln_build_options *options)
{
    const char **typed = NULL;
    size_t count = 0;
    if (!kiln_build_options_split(self->pool, options->options ? options->options : "",
                                  &self->source->options, &typed, &count, self->error)) {
        kiln_error_blame(self->error, "options", NULL);
        return false;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = kiln_header_search_add(&self->search, typed[i], self->error);
    for (const char *const *folder = options->include_folders; ok && folder && *folder; folder++)
        ok = kiln_header_search_add(&self->search, *folder, self->error);
    KILN_APPEND(self->pool, self->search.folders, self->search.folder_count,
                self->places[0].folder);
    return ok;
}

bool kiln_source_load(kiln_pool *pool, const kiln_origin *origin, kiln_source *source,
                      kiln_error *error)
{
    *source = (kiln_source){0};
    const char *path = origin->options.path;
    const char *text = origin->text;
    if (!text && !path)
        return kiln_refuse(error, "There is nothing to build: name a sample or a source file.");
    loader self = {pool, source, error, .search = {.pool = pool, .files = origin->files}};
    self.places[0].folder = path ? kiln_folder_of(pool, path) : origin->folder;
    if (!read_options(&self, &origin->options) ||
        !(text ? add_text(&self, path ? path : origin->name, text) : add_file(&self, path)) ||
        !add_preludes(&self, origin->preludes) || !follow_links(&self))
        return false;
    source->hash = hash_source(source);
    return check_computed(source, error);
}
