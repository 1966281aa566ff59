/* Loading a source from files that are on no disk. */
#include "base/bounds.h"
#include "base/host.h"
#include "model/experiment.h"
#include "plan/origin.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

#define STRING "#define QUOTE(x) #x\n#define STRING(x) QUOTE(x)\n"

/* Pairs of a path and a text, which ends with NULL. A text that starts with "->" is a link. */
typedef struct {
    kiln_files files;
    const char *const *entries;
} tree;

static const char *text_at(const kiln_files *self, const char *path)
{
    for (const char *const *entry = ((const tree *)self)->entries; *entry; entry += 2)
        if (g_strcmp0(*entry, path) == 0)
            return entry[1];
    return NULL;
}

static kiln_entry find(const kiln_files *self, kiln_pool *pool, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, "/current");
    const char *text = text_at(self, absolute);
    if (text && g_str_has_prefix(text, "->"))
        return find(self, pool, text + 2);
    if (!text && strchr(absolute, '.'))
        return (kiln_entry){KILN_ENTRY_NONE, NULL};
    return (kiln_entry){text ? KILN_ENTRY_FILE : KILN_ENTRY_FOLDER,
                        kiln_pool_string(pool, absolute)};
}

static void *read_text(const kiln_files *self, const char *path, size_t largest, size_t *size,
                       kiln_error *error)
{
    kiln_pool pool = {0};
    const char *text = text_at(self, find(self, &pool, path).identity);
    kiln_pool_clear(&pool);
    *size = strlen(text);
    g_assert_cmpuint(*size, <=, largest);
    return memcpy(kiln_must(kiln_pages_new(*size + 1, error)), text, *size);
}

/* As the code of /main/a.kiln. */
static bool load(kiln_pool *pool, const char *code, const char *options, const char *const *entries,
                 kiln_source *source, kiln_error *error)
{
    const tree files = {{.find = find, .read = read_text}, entries};
    g_autoptr(kiln_experiment) experiment = kiln_experiment_new();
    g_assert_true(kiln_experiment_set(experiment, "code", code, NULL) &&
                  kiln_experiment_set(experiment, "options", *options ? options : NULL, NULL) &&
                  kiln_experiment_set_folder(experiment, "/main"));
    g_autoptr(kiln_experiment) copy = kiln_experiment_copy(experiment);
    kiln_origin origin;
    return kiln_origin_find(pool, copy, &files.files, &origin, error) &&
           kiln_source_load(pool, &origin, source, error);
}

static void assert_headers(const char *code, const char *options, const char *const *entries,
                           const char *expected)
{
    kiln_pool pool = {0};
    kiln_source source;
    kiln_error error;
    assert_ok(load(&pool, code, options, entries, &source, &error));
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 1; i < source.file_count; i++)
        g_string_append_printf(found, "%s%s", i > 1 ? " " : "", source.files[i].path);
    g_assert_cmpstr(found->str, ==, expected);
    kiln_pool_clear(&pool);
}

static void test_order_of_search(void)
{
    static const char *const order[] = {"/main/in/v.h", "/one/v.h", "/two/v.h", "/main/v.h",
                                        "/current/v.h"};
    for (size_t first = 0; first < G_N_ELEMENTS(order); first++) {
        const char *entries[2 * G_N_ELEMENTS(order) + 3] = {"/main/in/a.h", "#include <v.h>"};
        for (size_t i = first, count = 2; i < G_N_ELEMENTS(order); i++) {
            entries[count++] = order[i];
            entries[count++] = "";
        }
        g_autofree char *expected = g_strconcat("/main/in/a.h ", order[first], NULL);
        assert_headers("#include \"in/a.h\"", "-I /one -I /two", entries, expected);
    }
}

static void test_wrappers_reach_the_next_header(void)
{
    const char *const entries[] = {
        "/main/v.h", "#include <v.h>",      "/one/v.h",   "#include_next <v.h>",
        "/two/v.h",  "#include_next <v.h>", "/three/v.h", "",
        NULL};
    assert_headers("#include <v.h>", "-I /one -I /two -I /three", entries,
                   "/main/v.h /one/v.h /two/v.h /three/v.h");
}

static void test_a_linked_header_includes_from_each_folder(void)
{
    const char *entries[] = {"/a/all.h", "#include \"own.h\"", "/b/all.h", "->/a/all.h", "/a/own.h",
                             "",         "/b/own.h",           "",         NULL};
    static const char code[] =
        "#include \"/a/all.h\"\n#include \"/b/all.h\"\n#include \"/b/../a/all.h\"";
    assert_headers(code, "", entries, "/a/all.h /b/all.h /a/own.h /b/own.h");
    entries[1] = "#pragma once\n#include \"own.h\"";
    assert_headers(code, "", entries, "/a/all.h /a/own.h");
}

static void test_ways_to_name_a_header(void)
{
    static const char *const cases[][2] = {
        {"%:include <a_1.h>", ""},
        {"?\?=include /* \n */ \"a_\\  \r\n1.h\"", ""},
        {"#import \"a_1.h\"", ""},
        {"// \\\n#include \"b.h\"\n#include\"a_1.h\"", ""},
        {"#include H", "-D H=<b.h> -D H=<a_1.h>"},
        {STRING "#include STRING( N.h )", "-D N=a_1"},
        {STRING "#include STRING(F(1).h)", "-D F(x)=a_##x"},
        {STRING "#define J(a,b,c) a##b##c\n#define K(n) J(a_, ,n)\n#include STRING(K(N).h)", "-DN"},
        {STRING "#define a_1 a_1\n#include STRING(a_1.h)", ""},
        {"#define V(x, ...) #__VA_ARGS__\n#include V((b, c), a_1.h)", ""},
        {"#define V(x, rest...) x\n#define W V\n#include W(<a_1.h>)", ""},
        {"#define I(x) x\n#define a_1 b\n#include I(<a_1.h>)", ""},
        {"#define F() \"a_1.h\"\n#define G(x) x\n#include G(G(F))()", ""},
        {"#define H \"a_1.h\"\n#if __has_include(H)\n#endif", ""},
    };
    const char *const entries[] = {"/main/a_1.h", "", "/main/b.h", "", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_headers(cases[i][0], cases[i][1], entries, "/main/a_1.h");
}

static void test_names_that_cannot_be_worked_out(void)
{
    static const char *const cases[] = {
        "#define H \"a.h\"\n#pragma pop_macro(\"H\")\n#include H",
        "#define H H\n#include H",
        "#define H(x) x\n#include H(\"a.h\"",
        "#define H(x) x x x x x x x x\n#include H(H(H(H(H(H(H(H(H(H(H(H(a))))))))))))",
        "#define C(x) x##x\n#define D(x) C(x)\n#define E(x) D(D(D(D(x))))\n#include E(E(E(E(a))))",
        "#include \"a.h",
        "#include",
    };
    const char *const entries[] = {"/main/a.h", "", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_headers(cases[i], "", entries, "");
}

static uint64_t hash_of(const char *options, const char *const *entries)
{
    kiln_pool pool = {0};
    kiln_source source;
    kiln_error error;
    assert_ok(load(&pool, "#include \"a.h\"\n#include \"b.h\"", options, entries, &source, &error));
    kiln_pool_clear(&pool);
    return source.hash;
}

static void test_the_hash_follows_contents_and_not_folders(void)
{
    const char *const entries[] = {"/one/a.h", "1",          "/same/a.h", "1", "/edited/a.h",
                                   "2",        "/other/b.h", "1",         NULL};
    const uint64_t hash = hash_of("-I /one", entries);
    g_assert_cmpuint(hash, ==, hash_of("-I /same", entries));
    g_assert_cmpuint(hash, !=, hash_of("-I /edited", entries));
    g_assert_cmpuint(hash, !=, hash_of("-I /other", entries));
}

static void test_too_many_includes_by_macro(void)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (size_t i = 0; i <= KILN_MAX_HEADERS; i++)
        g_string_append(code, "#include H\n");
    kiln_pool pool = {0};
    kiln_source source;
    kiln_error error;
    assert_refused(load(&pool, code->str, "", (const char *[]){NULL}, &source, &error),
                   "256 includes by macro");
    kiln_pool_clear(&pool);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/order-of-search", test_order_of_search);
    g_test_add_func("/source/wrappers", test_wrappers_reach_the_next_header);
    g_test_add_func("/source/linked-header", test_a_linked_header_includes_from_each_folder);
    g_test_add_func("/source/ways-to-name-a-header", test_ways_to_name_a_header);
    g_test_add_func("/source/cannot-be-worked-out", test_names_that_cannot_be_worked_out);
    g_test_add_func("/source/hash", test_the_hash_follows_contents_and_not_folders);
    g_test_add_func("/source/too-many-includes-by-macro", test_too_many_includes_by_macro);
    return g_test_run();
}
