/* The reader of OpenCL C, asked about a kernel `k` with a parameter `p`. */
#include "source/outline.h"
#include "source/casts.h"
#include "source/habits.h"
#include "source/members.h"
#include "source/token.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

const literal_input awkward_inputs[] = {
    INPUT("#define"),
    INPUT("#define k k p[\n#if A\\\r\nB /*"),
    INPUT("k(p){'\\"),
    INPUT("})k(__attribute__((x)) ___ p){*p;p[0].}"),
    INPUT("k(){read_image(p);k();}k(){atomic_inc(&p[0]);}"),
    INPUT("#define A(x) A(x) x\n#if A(\n#else\n#endif\n#endif\nA(typedef t t;)k(void*p){k((t*)p);"),
    INPUT("struct s{struct s a[1];int;};typedef struct s*k,t[2];k(char*p){&p[*(p"),
    {0},
};

/* Tokens follow one another up to the text's end, and every directive ends. */
static void check_tokens(const char *text)
{
    const char *previous_end = text;
    bool in_directive = false;
    kiln_lexer lexer = {.at = text};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        g_assert_true(token.text >= previous_end);
        g_assert_cmpuint(strnlen(token.text, token.length), ==, token.length);
        if (token.kind == KILN_TOKEN_DIRECTIVE || token.kind == KILN_TOKEN_DIRECTIVE_END) {
            g_assert_cmpint(in_directive, ==, token.kind == KILN_TOKEN_DIRECTIVE_END);
            in_directive = !in_directive;
        } else {
            g_assert_cmpuint(token.length, >, 0);
        }
        previous_end = token.text + token.length;
    }
    g_assert_false(in_directive);
    g_assert_true(lexer.at == text + strlen(text));
}

static kiln_outline *outline_of(kiln_pool *pool, const char *text)
{
    kiln_source *source = kiln_pool_alloc(pool, 1, sizeof *source);
    const kiln_source_file file = {"a.cl", text};
    KILN_APPEND(pool, source->files, source->file_count, file);
    return kiln_outline_new(pool, source);
}

static void assert_within(kiln_habits part, kiln_habits whole)
{
    g_assert_cmpuint(part.dimensions, <=, whole.dimensions);
    g_assert_cmpint(part.uses_groups, <=, whole.uses_groups);
    g_assert_cmpint(part.mentions_doubles, <=, whole.mentions_doubles);
    g_assert_cmpint(part.mentions_images, <=, whole.mentions_images);
}

static void check_declarations(kiln_pool *pool, const char *text)
{
    const kiln_source source = {&(kiln_source_file){"a.cl", text}, 1, .options = ""};
    const kiln_tokens tokens = kiln_preprocess(pool, &source);
    for (size_t i = 0; i < tokens.count; i++)
        g_assert_cmpint(tokens.items[i].kind, !=, KILN_TOKEN_DIRECTIVE);
    kiln_casts casts = {0};
    kiln_casts_find(pool, &tokens, "k", 0, &casts);
    g_assert_true(casts.is_cast || !casts.type);
    kiln_layout layout = {0};
    kiln_members_read(pool, &tokens, "struct s", &layout);
    g_assert_cmpint(layout.root.member_count > 0, !=, layout.why_not != NULL);
}

void check_input(const char *bytes, size_t size)
{
    g_autofree char *text = text_of(bytes, size);
    check_tokens(text);
    g_auto(kiln_pool) pool = {0};
    check_declarations(&pool, text);
    kiln_outline *outline = outline_of(&pool, text);
    const kiln_habits habits = kiln_habits_of(outline, "k");
    assert_within(habits, kiln_habits_of(outline, NULL));
    assert_within(habits, kiln_habits_of(outline, "k")); /* asking leaves no trace */

    if (kiln_outline_use(outline, "k", "p") != KILN_USE_READ)
        g_assert_true(strpbrk(text, "=+") || strstr(text, "atom"));
    if (kiln_outline_pixel(outline, "k", "p") != KILN_FLOAT)
        assert_contains(text, "_image");
    g_assert_null(strpbrk(kiln_outline_type(outline, "k", "p"), "*,()"));
}

/* Each ~ becomes white space or a comment, which must change nothing. */
static void append_spaced(GString *input, const char *code)
{
    for (; *code; code++) {
        if (*code == '~')
            g_string_append(
                input, PICK(" ", "\n", "\r\n\t", " \\\n", "/* } p[0] double */", "// barrier(\n"));
        else
            g_string_append_c(input, *code);
    }
}

static const struct {
    const char *code;
    kiln_use use;
    kiln_scalar pixel;
} statements[] = {
    {"p~[~q[i]~]~=~1;", KILN_USE_WRITE_ONLY, KILN_FLOAT},
    {"p[i]~.~x~=~s.p;~*p~=~2;", KILN_USE_WRITE_ONLY, KILN_FLOAT},
    {"p[0]~+=~1;", KILN_USE_ACCUMULATE, KILN_FLOAT},
    {"atomic_inc~(~&~p[i]);", KILN_USE_ACCUMULATE, KILN_FLOAT},
    {"if~(p[i]~==~0)~{~p[i]~=~1;~}", KILN_USE_READ, KILN_FLOAT},
    {"read_imagei(q,~i);~write_imageui~(~p,~i,~0);", KILN_USE_READ, KILN_UINT},
};

void check_generated_input(GString *input)
{
    const size_t dimensions = 1 + random_below(3);
    const bool synchronises = one_in(2);
    const char *type = PICK("float", "unsigned int", "struct cell", "uchar4");
    const size_t choice = random_below(G_N_ELEMENTS(statements));
    g_autofree char *code = g_strdup_printf(
        "#if defined(WIDE) && !ID && cl_khr_fp64\n#endif\n#define ID get_global_id(%zu)\n"
        "void~unused(double~p)~{~get_local_id(2);~}~int~id(void)~{~return~ID;~}~"
        "kernel~__attribute__((x(1)))~void~k~(int~q,~%s~%s~*~restrict~p)~"
        "{~int~i~=~id();~printf(\"}\\\" p[0]\");~%s~%s~}",
        dimensions - 1, PICK("global", "__global~const"), type, statements[choice].code,
        synchronises ? "barrier(0);" : "");
    append_spaced(input, code);

    g_auto(kiln_pool) pool = {0};
    kiln_outline *outline = outline_of(&pool, input->str);
    const kiln_habits habits = kiln_habits_of(outline, "k");
    g_assert_cmpuint(habits.dimensions, ==, dimensions);
    g_assert_cmpint(habits.uses_groups, ==, synchronises);
    g_assert_false(habits.mentions_doubles);
    g_assert_cmpint(kiln_outline_use(outline, "k", "p"), ==, statements[choice].use);
    g_assert_cmpint(kiln_outline_pixel(outline, "k", "p"), ==, statements[choice].pixel);
    g_assert_cmpstr(kiln_outline_type(outline, "k", "p"), ==, type);
}
