#include "workbench/lesson/text.h"

#include "base/error.h"

#define FENCE "```"
#define INDENT "    "
#define CODE_SPAN "`[^`]++`"

/* Emphasis starts and ends at a word's edge, so that a*b*c and get_local_id stay as they are. */
static const char span_pattern[] =
    "\\\\(?<escaped>[][\\\\`*_#.-])"
    "|`(?<tt>[^`]++)`"
    "|\\[(?<a>(?:" CODE_SPAN "|[^][`])++)\\]\\( *<?(?<path>[^():/< ][^():]*\\.(?i:kiln))>? *\\)"
    "|(?<![\\w*])\\*\\*(?! )(?<b>(?:" CODE_SPAN "|\\*[^*]++\\*|[^*`])++)(?<! )\\*\\*"
    "|(?<![\\w*])\\*(?! )(?<i>(?:" CODE_SPAN "|[^*`])++)(?<! )\\*(?!\\w)"
    "|(?<!\\w)_(?! )(?<i>(?:" CODE_SPAN "|[^_`])++)(?<! )_(?!\\w)";

static const char line_pattern[] = "^(?:#{1,6}\\h+(?<heading>.+?)(?: #++)?$"
                                   "|(?<rule>={3,}|-{3,}|\\*{3,})$"
                                   "|(?:[-*+]|(?<number>[0-9]{1,2})[.)])\\h+(?<item>.+))";

typedef struct {
    kiln_lesson_text *text;
    GRegex *spans;
    GRegex *lines;
    GString *pending; /* the last block's source, while it may still grow */
} parser;

/* NULL unless that part matched. */
static char *dup_part(const GMatchInfo *match, const char *name)
{
    g_autofree char *part = g_match_info_fetch_named(match, name);
    return part && *part ? g_steal_pointer(&part) : NULL;
}

static void append_plain(GString *markup, const char *text, gssize length)
{
    g_autofree char *escaped = g_markup_escape_text(text, length);
    g_string_append(markup, escaped);
}

static guint note_link(parser *self, const char *written)
{
    g_autofree char *decoded = g_uri_unescape_string(written, "/"); /* editors write %20 */
    const char *path = decoded ? decoded : written;
    path += g_str_has_prefix(path, "./") ? 2 : 0;
    guint place = self->text->links->len;
    if (!g_ptr_array_find_with_equal_func(self->text->links, path, g_str_equal, &place))
        g_ptr_array_add(self->text->links, g_strdup(path));
    return place;
}

static void append_spans(parser *self, GString *markup, const char *text);

static void append_span(parser *self, GString *markup, const GMatchInfo *match)
{
    g_autofree char *escaped = dup_part(match, "escaped");
    g_autofree char *code = dup_part(match, "tt");
    g_autofree char *label = dup_part(match, "a");
    g_autofree char *bold = dup_part(match, "b");
    g_autofree char *italic = dup_part(match, "i");
    if (escaped || code) {
        g_string_append(markup, code ? "<tt>" : "");
        append_plain(markup, code ? code : escaped, -1);
        g_string_append(markup, code ? "</tt>" : "");
    } else if (label) {
        g_autofree char *path = dup_part(match, "path");
        g_string_append_printf(markup, "<a href=\"%u\">", note_link(self, path));
        append_spans(self, markup, label);
        g_string_append(markup, "</a>");
    } else {
        g_string_append(markup, bold ? "<b>" : "<i>");
        append_spans(self, markup, bold ? bold : italic);
        g_string_append(markup, bold ? "</b>" : "</i>");
    }
}

static void append_spans(parser *self, GString *markup, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(self->spans, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        append_plain(markup, text + done, start - done);
        append_span(self, markup, match);
        done = end;
    }
    append_plain(markup, text + done, -1);
}

static kiln_block *open_block(const parser *self)
{
    const GPtrArray *blocks = self->text->blocks;
    return self->pending ? blocks->pdata[blocks->len - 1] : NULL;
}

static void end_block(parser *self)
{
    kiln_block *block = open_block(self);
    if (!block)
        return;
    g_autofree char *source = g_strchomp(g_string_free(g_steal_pointer(&self->pending), FALSE));
    GString *markup = g_string_new(NULL);
    if (block->kind == KILN_BLOCK_CODE)
        append_plain(markup, source, -1);
    else
        append_spans(self, markup, source);
    block->markup = g_string_free(markup, FALSE);
}

static kiln_block *begin_block(parser *self, kiln_block_kind kind, const char *source)
{
    end_block(self);
    kiln_block *block = g_new0(kiln_block, 1);
    block->kind = kind;
    g_ptr_array_add(self->text->blocks, block);
    self->pending = g_string_new(source);
    return block;
}

/* The first heading is the title, if nothing came before it. */
static void add_heading(parser *self, const char *heading)
{
    if (!self->text->title && self->text->blocks->len == 0) {
        self->text->title = g_strdup(heading);
        return;
    }
    begin_block(self, KILN_BLOCK_HEADING, heading);
    end_block(self);
}

static bool is_in(const parser *self, kiln_block_kind kind)
{
    return open_block(self) && open_block(self)->kind == kind;
}

/* Right under a paragraph, a rule makes that a heading. */
static void read_rule(parser *self)
{
    if (!is_in(self, KILN_BLOCK_PARAGRAPH)) {
        end_block(self);
        return;
    }
    g_autofree char *heading = g_string_free(g_steal_pointer(&self->pending), FALSE);
    g_ptr_array_remove_index(self->text->blocks, self->text->blocks->len - 1);
    add_heading(self, heading);
}

/* `line` has no spaces at its ends. */
static void read_prose(parser *self, const char *line)
{
    g_autoptr(GMatchInfo) match = NULL;
    const bool is_marked = g_regex_match(self->lines, line, 0, &match);
    g_autofree char *heading = is_marked ? dup_part(match, "heading") : NULL;
    g_autofree char *rule = is_marked ? dup_part(match, "rule") : NULL;
    g_autofree char *item = is_marked ? dup_part(match, "item") : NULL;
    g_autofree char *number = is_marked ? dup_part(match, "number") : NULL;
    /* A sentence may wrap just before a number and its full stop. */
    const bool continues = number && !g_str_equal(number, "1") && is_in(self, KILN_BLOCK_PARAGRAPH);
    if (is_in(self, KILN_BLOCK_CODE))
        end_block(self);
    if (!*line) {
        end_block(self);
    } else if (rule) {
        read_rule(self);
    } else if (heading) {
        add_heading(self, heading);
    } else if (item && !continues) {
        begin_block(self, KILN_BLOCK_ITEM, item)->marker =
            number ? g_strconcat(number, ".", NULL) : g_strdup("•");
    } else if (self->pending) {
        g_string_append_printf(self->pending, " %s", line);
    } else {
        begin_block(self, KILN_BLOCK_PARAGRAPH, line);
    }
}

/* After an empty line, an indented one is code, unless it goes on with a list. */
static void read_unfenced(parser *self, char *line)
{
    const GPtrArray *blocks = self->text->blocks;
    const kiln_block *last = blocks->len ? blocks->pdata[blocks->len - 1] : NULL;
    const size_t indent = line[0] == '\t' ? 1 : g_str_has_prefix(line, INDENT) ? strlen(INDENT) : 0;
    const bool is_blank = !*kiln_skip_spaces(line);
    if (indent && !is_blank && !self->pending && self->text->title && !(last && last->marker))
        begin_block(self, KILN_BLOCK_CODE, "");
    if ((indent || is_blank) && is_in(self, KILN_BLOCK_CODE))
        g_string_append_printf(self->pending, "%s\n", g_strchomp(line + indent));
    else
        read_prose(self, g_strstrip(line));
}

static bool read_lines(parser *self, char **lines, kiln_error *error)
{
    size_t fence_line = 0; /* where the open code block began */
    for (size_t i = 0; lines[i]; i++) {
        const bool is_fence = g_str_has_prefix(kiln_skip_spaces(lines[i]), FENCE);
        if (is_fence && fence_line)
            end_block(self);
        else if (is_fence)
            begin_block(self, KILN_BLOCK_CODE, "");
        else if (fence_line)
            g_string_append_printf(self->pending, "%s\n", g_strchomp(lines[i]));
        else
            read_unfenced(self, lines[i]);
        if (is_fence)
            fence_line = fence_line ? 0 : i + 1;
    }
    end_block(self);
    if (fence_line)
        return kiln_refuse(error, "The code block on line %zu has no " FENCE " to end it.",
                           fence_line);
    return self->text->title || kiln_refuse(error, "It must start with a title, as in “# Title”.");
}

static bool check_bytes(const char *bytes, size_t size, kiln_error *error)
{
    if (size > KILN_MAX_LESSON_BYTES)
        return kiln_refuse(error, "It is longer than %s.",
                           kiln_format_bytes(KILN_MAX_LESSON_BYTES).text);
    const char *end = NULL;
    if (g_utf8_validate_len(bytes, size, &end))
        return true;
    size_t line = 1;
    for (; bytes < end; bytes++)
        line += *bytes == '\n';
    return kiln_refuse(error, "Line %zu is not UTF-8 text. Save the file as UTF-8.", line);
}

static void free_block(void *data)
{
    kiln_block *block = data;
    g_free(block->marker);
    g_free(block->markup);
    g_free(block);
}

kiln_lesson_text *kiln_lesson_text_parse(const char *bytes, size_t size, kiln_error *error)
{
    if (!check_bytes(bytes, size, error))
        return NULL;
    g_autoptr(kiln_lesson_text) text = g_new0(kiln_lesson_text, 1);
    text->blocks = g_ptr_array_new_with_free_func(free_block);
    text->links = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *source = g_strndup(bytes, size);
    const size_t mark = g_str_has_prefix(source, "\uFEFF") ? strlen("\uFEFF") : 0;
    g_auto(GStrv) lines = g_regex_split_simple("\r*\n|\r", source + mark, G_REGEX_RAW, 0);
    g_autoptr(GRegex) spans = g_regex_new(span_pattern, G_REGEX_DUPNAMES, 0, NULL);
    g_autoptr(GRegex) marks = g_regex_new(line_pattern, G_REGEX_DOTALL, 0, NULL);
    parser self = {.text = text, .spans = spans, .lines = marks};
    return read_lines(&self, lines, error) ? g_steal_pointer(&text) : NULL;
}

void kiln_lesson_text_free(kiln_lesson_text *text)
{
    if (!text)
        return;
    g_free(text->title);
    g_ptr_array_unref(text->blocks);
    g_ptr_array_unref(text->links);
    g_free(text);
}
