/* Build options as typed, on their way to drivers that split them at every space. */
#include "model/build_options.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

const literal_input awkward_inputs[] = {
    INPUT("-D"),
    INPUT("-I -w"),
    INPUT("-I \"\" - \""),
    INPUT("-D\"F(x)=x / * 2\""),
    INPUT("\"-w\vx\""),
    INPUT("\"-DA\fB=1\""),
    {0},
};

typedef struct {
    const char *rest;
    const char **folders;
    size_t folder_count;
} options;

static bool split(kiln_pool *pool, const char *typed, options *found, kiln_error *error)
{
    *found = (options){0};
    return kiln_build_options_split(pool, typed, &found->rest, &found->folders,
                                    &found->folder_count, error);
}

void check_input(const char *bytes, size_t size)
{
    g_autofree char *typed = text_of(bytes, size);
    g_auto(kiln_pool) pool = {0};
    kiln_error error = {0};
    options found;
    if (!split(&pool, typed, &found, &error)) {
        assert_explained(&error, bytes, size);
        return;
    }
    g_assert_null(strpbrk(found.rest, "\"\t\n\v\f\r"));
    for (const char *at = found.rest; (at = strchr(at, ' ')); at++) {
        g_assert_true(at[1] == '-' && at[2] && at[2] != ' ' && at[2] != 'I');
        if (at[2] == 'D') {
            at += 3;
            g_assert_true(*at == ' ' && kiln_name_length(at + 1) > 0);
        }
    }
}

static void write_option(GString *typed, GString *rest, GPtrArray *folders)
{
    const char *gap = PICK("", " ");
    const char *folder = PICK("lib", "my folder", "/é");
    const char *flag = PICK("-w", "-cl-mad-enable", "-cl-std=CL1.2");
    const size_t number = random_below(100);
    switch (random_below(4)) {
    case 0:
        g_string_append_printf(typed, "-I%s\"%s\"", gap, folder);
        g_ptr_array_add(folders, (void *)folder);
        break;
    case 1:
        g_string_append_printf(typed, "-D%sN%zu", gap, number);
        g_string_append_printf(rest, " -D N%zu=1", number);
        break;
    case 2:
        g_string_append_printf(typed, "-D%sSUM=\"a + %zu\"", gap, number);
        g_string_append_printf(rest, " -D SUM=a/**/+/**/%zu", number);
        break;
    default: g_string_append(typed, flag); g_string_append_printf(rest, " %s", flag);
    }
}

void check_generated_input(GString *input)
{
    g_autoptr(GString) rest = g_string_new(NULL);
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    for (size_t left = random_below(8); left > 0; left--) {
        write_option(input, rest, folders);
        g_string_append(input, PICK(" ", "  ", "\t", "\n"));
    }
    g_auto(kiln_pool) pool = {0};
    kiln_error error;
    options found;
    assert_ok(split(&pool, input->str, &found, &error));
    g_assert_cmpstr(found.rest, ==, rest->str);
    g_assert_cmpuint(found.folder_count, ==, folders->len);
    for (size_t i = 0; i < found.folder_count; i++)
        g_assert_cmpstr(found.folders[i], ==, folders->pdata[i]);
}
