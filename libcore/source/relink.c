#include "source/relink.h"

#include "source/macros.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LABEL_PREFIX "kiln-header-"

typedef struct {
    FILE *out;
    char *text;
    size_t size;
} stream;

static const char *finish(kiln_pool *pool, stream *written)
{
    pool->exhausted |= !written->out || ferror(written->out);
    pool->exhausted |= written->out && fclose(written->out) != 0;
    const char *text = kiln_pool_string(pool, written->text ? written->text : "");
    free(written->text);
    return text;
}

/* Up to the word, in the column where that was. */
static void start_line(FILE *out, const kiln_link *link, const char *place)
{
    (void)fprintf(out, "\n%s%*s", place, (int)link->indent, "#");
}

static void write_include(FILE *out, const kiln_link *link, const kiln_link_choice *choice,
                          const char *const *names)
{
    const char *name = choice->header ? names[choice->header] : choice->name;
    (void)fprintf(out, "%-*s\"%s%.*s\"", (int)link->gap,
                  link->kind == KILN_LINK_IMPORT ? "import" : "include",
                  choice->header ? "" : KILN_NOWHERE, (int)strcspn(name, "\""), name);
}

static void write_choices(FILE *out, const kiln_link *link, const char *const *names,
                          const char *place)
{
    for (size_t i = 0; i < link->choice_count; i++) {
        (void)fprintf(out, "%s %s", i ? "\n#elif" : "if", link->choices[i].condition);
        start_line(out, link, place);
        write_include(out, link, &link->choices[i], names);
    }
    (void)fputs(link->choice_count ? "\n#else" : "if 1", out);
    start_line(out, link, place);
    (void)fputs("error Kiln cannot tell which header this names. Its macros must come from the "
                "source, a header or -D, and make \"name.h\" or <name.h>\n#endif",
                out);
}

/* A test has no way to say what is wrong but to be no expression. */
static void write_test(FILE *out, const kiln_link *link)
{
    if (!link->computed) {
        (void)fprintf(out, "%-*d", (int)link->length, link->choices[0].header != 0);
        return;
    }
    (void)fputs(link->choice_count ? "(" : "KILN_CANNOT_TELL_WHICH_HEADER(", out);
    for (size_t i = 0; i < link->choice_count; i++)
        (void)fprintf(out, "%s ? %d : ", link->choices[i].condition, link->choices[i].header != 0);
    (void)fputs("1 / 0)", out);
}

static void write_marked_definition(FILE *out, const kiln_link *link)
{
    const int length = (int)kiln_name_length(link->operand);
    (void)fprintf(
        out, "%-*s%s\n#undef " KILN_MARKER_PREFIX "%.*s\n#define " KILN_MARKER_PREFIX "%.*s %zu",
        (int)link->gap, "define", link->operand, length, link->operand, length, link->operand,
        link->number);
}

const char *kiln_link_rewrite(kiln_pool *pool, const kiln_link *link, const char *const *names,
                              const char *place)
{
    if (link->kind == KILN_LINK_DEFINE && link->number == 0)
        return NULL;
    stream written = {0};
    if (!(written.out = open_memstream(&written.text, &written.size)))
        return finish(pool, &written);
    if (link->kind == KILN_LINK_DEFINE)
        write_marked_definition(written.out, link);
    else if (link->kind == KILN_LINK_TEST)
        write_test(written.out, link);
    else if (link->computed)
        write_choices(written.out, link, names, place);
    else
        write_include(written.out, link, &link->choices[0], names);
    return finish(pool, &written);
}

/* Returns where the text goes on. */
static const char *write_replacement(FILE *out, const char *replacement, const char *old,
                                     size_t length)
{
    (void)fputs(replacement, out);
    for (size_t i = 0; i < length; i++)
        if (old[i] == '\n' || (old[i] == '\r' && old[i + 1] != '\n'))
            (void)fputs(" \\\n ", out);
    return old + length;
}

const char *kiln_source_relink(kiln_pool *pool, const kiln_source *source, size_t file,
                               const char *const *replacements)
{
    stream written = {0};
    if (!(written.out = open_memstream(&written.text, &written.size)))
        return finish(pool, &written);
    const char *rest = source->files[file].text;
    for (size_t i = 0; i < source->links.count; i++) {
        const kiln_link *link = &source->links.items[i];
        const char *start = source->files[link->file].text + link->offset;
        if (link->file != file || !replacements[i] || start < rest)
            continue;
        (void)fwrite(rest, 1, (size_t)(start - rest), written.out);
        rest = write_replacement(written.out, replacements[i], start, link->length);
    }
    (void)fputs(rest, written.out);
    return finish(pool, &written);
}

const char *kiln_source_include_preludes(kiln_pool *pool, const kiln_source *source,
                                         const char *const *names)
{
    const char *lines = "";
    for (size_t i = 1; i <= source->prelude_count; i++)
        lines = kiln_pool_print(pool, "%s#include \"%s\"\n", lines, names[i]);
    return lines;
}

/* In a #line directive these would be escapes or trigraphs. */
static char label_character(char c)
{
    if (strchr("\"\\?", c) || (unsigned char)c < ' ')
        return '_';
    return c;
}

const char *kiln_source_label(kiln_pool *pool, const kiln_source *source, size_t file)
{
    if (file == 0)
        return "input.cl";
    char label[sizeof LABEL_PREFIX + 32 + NAME_MAX];
    kiln_print(label, sizeof label, LABEL_PREFIX "%zu/%s", file,
               kiln_base_name(source->files[file].path));
    for (char *at = label; *at; at++)
        *at = label_character(*at);
    return kiln_pool_string(pool, label);
}

size_t kiln_source_read_label(const kiln_source *source, const char **at)
{
    if (strncmp(*at, LABEL_PREFIX, strlen(LABEL_PREFIX)) != 0 ||
        !kiln_is_digit((*at)[strlen(LABEL_PREFIX)]))
        return 0;
    char *end = NULL;
    const size_t header = strtoul(*at + strlen(LABEL_PREFIX), &end, 10);
    if (header == 0 || header >= source->file_count || *end++ != '/')
        return 0;
    for (const char *name = kiln_base_name(source->files[header].path); *name; name++)
        if (*end++ != label_character(*name))
            return 0;
    *at = end;
    return header;
}
