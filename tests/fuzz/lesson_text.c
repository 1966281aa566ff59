/* A lesson's text, on its way to labels that take markup. */
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"
#include "workbench/lesson/text.h"

const literal_input awkward_inputs[] = {
    INPUT(""),
    INPUT("# T\n```"),
    INPUT("# T\n**a *b** c*"),
    INPUT("# T\n[[a](a.kiln)](b.kiln)"),
    INPUT("# T\n[*a](a.kiln)*"),
    INPUT("# T\n[a](%FF%00.kiln)"),
    INPUT("# T\n<span size='99999'>&amp;\x01"),
    INPUT("# T\n\n    code\n```\n===\n```\n==="),
    INPUT("T\n===\n- a\n---\n\t\n\tb"),
    {0},
};

static void check_tag(G_GNUC_UNUSED GMarkupParseContext *context, const char *tag,
                      const char **names, const char **values, void *data,
                      G_GNUC_UNUSED GError **error)
{
    const kiln_lesson_text *text = data;
    if (g_str_equal(tag, "a")) {
        g_assert_cmpstr(names[0], ==, "href");
        g_assert_cmpuint(g_ascii_strtoull(values[0], NULL, 10), <, text->links->len);
    } else {
        g_assert_true(g_strv_contains((const char *[]){"markup", "b", "i", "tt", NULL}, tag));
        g_assert_null(names[0]);
    }
}

static void check_block(kiln_lesson_text *text, const kiln_block *block)
{
    static const GMarkupParser tags = {.start_element = check_tag};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&tags, 0, text, NULL);
    g_autofree char *markup = g_strconcat("<markup>", block->markup, "</markup>", NULL);
    g_assert_true(g_markup_parse_context_parse(context, markup, -1, NULL));
    g_assert_true(g_markup_parse_context_end_parse(context, NULL));
    g_assert_true((block->kind == KILN_BLOCK_ITEM) == (block->marker != NULL));
}

void check_input(const char *bytes, size_t size)
{
    kiln_error error = {0};
    g_autoptr(kiln_lesson_text) text = kiln_lesson_text_parse(bytes, size, &error);
    if (!text) {
        assert_explained(&error, bytes, size);
        return;
    }
    assert_utf8(text->title);
    for (guint i = 0; i < text->blocks->len; i++)
        check_block(text, text->blocks->pdata[i]);
}

static void write_span(GString *input, GString *markup, guint *links)
{
    static const char *const spans[][2] = {
        {"é🔥", "é🔥"},
        {"a<b&c", "a&lt;b&amp;c"},
        {"get_local_id", "get_local_id"},
        {"a*b*c", "a*b*c"},
        {"**two words**", "<b>two words</b>"},
        {"*one*", "<i>one</i>"},
        {"_one_", "<i>one</i>"},
        {"`*p = x[i]`", "<tt>*p = x[i]</tt>"},
        {"\\*", "*"},
    };
    if (one_in(5)) {
        g_string_append_printf(input, "[`k`](%s%u.kiln)", PICK("", "./"), *links);
        g_string_append_printf(markup, "<a href=\"%u\"><tt>k</tt></a>", (*links)++);
        return;
    }
    const char *const *span = spans[random_below(G_N_ELEMENTS(spans))];
    g_string_append(input, span[0]);
    g_string_append(markup, span[1]);
}

/* Returns its markup. */
static char *write_block(GString *input, const char *line_end, guint *links)
{
    GString *markup = g_string_new("Say");
    const char *start = PICK("", "## ", "- ", "* ", "1. ", "2) ");
    g_string_append_printf(input, "%s%s%sSay", line_end, line_end, start);
    for (size_t left = random_below(6); left > 0; left--) {
        g_string_append(input, start[0] != '#' && one_in(4) ? line_end : " ");
        g_string_append_c(markup, ' ');
        write_span(input, markup, links);
    }
    return g_string_free(markup, FALSE);
}

void check_generated_input(GString *input)
{
    const char *line_end = PICK("\n", "\r\n", "\r", " \n");
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
    guint links = 0;
    g_string_append_printf(input, "%s# A <title>", PICK("", "\uFEFF", "\n"));
    for (size_t left = random_below(6); left > 0; left--)
        g_ptr_array_add(wanted, write_block(input, line_end, &links));

    kiln_error error;
    g_autoptr(kiln_lesson_text) text = kiln_lesson_text_parse(input->str, input->len, &error);
    assert_ok(text);
    g_assert_cmpstr(text->title, ==, "A <title>");
    g_assert_cmpuint(text->links->len, ==, links);
    g_assert_cmpuint(text->blocks->len, ==, wanted->len);
    for (guint i = 0; i < wanted->len; i++)
        g_assert_cmpstr(((kiln_block *)text->blocks->pdata[i])->markup, ==, wanted->pdata[i]);
}
