#include "source/name_list.h"

#include "base/bounds.h"

#include <string.h>

enum {
    MOST_NAMES = 64
};

static size_t count_names(const char *list)
{
    size_t count = 0;
    for (; *list; list++)
        count += *list == ' ';
    return count;
}

void kiln_name_list_add(kiln_pool *pool, const char **list, kiln_token name)
{
    if (name.length > 0 && name.length <= KILN_MAX_NAME_LENGTH &&
        !kiln_token_is_among(name, *list) && count_names(*list) < MOST_NAMES)
        *list = kiln_pool_print(pool, "%s%.*s ", *list, (int)name.length, name.text);
}

bool kiln_name_list_next(const char **list, kiln_token *name)
{
    *name = (kiln_token){KILN_TOKEN_NAME, *list, strcspn(*list, " ")};
    *list += name->length + strspn(*list + name->length, " ");
    return name->length > 0;
}

const char *kiln_name_list_say(kiln_pool *pool, const char *list, const char *last, size_t most)
{
    const size_t count = count_names(list);
    const char *text = "";
    kiln_token name;
    for (size_t i = 0; kiln_name_list_next(&list, &name); i++) {
        const bool ends = i + 1 == count;
        if (i == most && !ends)
            return kiln_pool_print(pool, "%s %s %zu others", text, last, count - i);
        const char *joint = i == 0 ? "" : ends ? kiln_pool_print(pool, " %s ", last) : ", ";
        text = kiln_pool_print(pool, "%s%s%.*s", text, joint, (int)name.length, name.text);
    }
    return text;
}
