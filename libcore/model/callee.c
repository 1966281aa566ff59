#include "model/callee.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

kiln_callee kiln_callee_parse(const char *text)
{
    if (!text)
        return (kiln_callee){KILN_CALLEE_NONE, 0, NULL};
    if (!strpbrk(text, "./"))
        return (kiln_callee){KILN_CALLEE_KERNEL, 0, text};
    /* A folder's name may hold a colon too. */
    const char *colon = strrchr(text, ':');
    const char *name = colon && !strpbrk(colon, "./") ? kiln_skip_spaces(colon + 1) : NULL;
    size_t length = name ? (size_t)(colon - text) : strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    const bool is_python = length > 3 && strncasecmp(text + length - 3, ".py", 3) == 0;
    return (kiln_callee){is_python ? KILN_CALLEE_PYTHON : KILN_CALLEE_KERNEL_FILE, length,
                         name && *name ? name : NULL};
}
