#include "source/header_search.h"

#include "base/error.h"

#include <string.h>

const char *kiln_folder_of(kiln_pool *pool, const char *path)
{
    const size_t length = (size_t)(kiln_base_name(path) - path);
    return length == 0 ? "." : kiln_pool_text(pool, path, length > 1 ? length - 1 : 1);
}

bool kiln_header_search_add(kiln_header_search *search, const char *folder, kiln_error *error)
{
    if (search->files->find(search->files, search->pool, folder).kind != KILN_ENTRY_FOLDER)
        return kiln_refuse(error, "The include folder %s does not exist.", folder);
    KILN_APPEND(search->pool, search->folders, search->folder_count, folder);
    return true;
}

/* NULL for one that is not there. */
static const char *folder_at(kiln_header_search *search, const kiln_file_place *includer,
                             size_t index)
{
    if (index <= search->folder_count)
        return index == 0 ? includer->folder : search->folders[index - 1];
    if (!search->current)
        search->current = search->files->find(search->files, search->pool, ".").identity;
    return search->current;
}

static kiln_file_place look_in(kiln_header_search *search, const kiln_file_place *includer,
                               size_t rank, const char *name)
{
    kiln_pool *pool = search->pool;
    const char *folder = folder_at(search, includer, rank);
    if (!folder && *name != '/')
        return (kiln_file_place){0};
    const char *path =
        *name == '/' ? name
                     : kiln_pool_print(pool, "%s/%s", strcmp(folder, "/") != 0 ? folder : "", name);
    const kiln_entry entry = search->files->find(search->files, pool, path);
    return entry.kind == KILN_ENTRY_FILE
               ? (kiln_file_place){path, entry.identity, kiln_folder_of(pool, path), rank}
               : (kiln_file_place){0};
}

/* A header that wraps another of its name reaches it by <name>, or by #include_next. From an
 * include folder that goes on to the later ones alone, or it could come round again. */
kiln_file_place kiln_header_search_find(kiln_header_search *search, const kiln_file_place *includer,
                                        const kiln_link *link, const kiln_link_choice *choice)
{
    const bool next = link->next && includer->identity;
    const bool may_wrap = next || (choice->angled && includer->identity);
    const size_t end = next && includer->rank > 0 ? search->folder_count : search->folder_count + 2;
    kiln_file_place itself = {0};
    for (size_t rank = next ? includer->rank + 1 : 0; rank < end; rank++) {
        const kiln_file_place found = look_in(search, includer, rank, choice->name);
        if (found.path && !(may_wrap && strcmp(found.identity, includer->identity) == 0))
            return found;
        itself = found.path && !next ? found : itself;
    }
    return itself;
}
