/* Compilers' logs. */
#include "source/build_log.h"
#include "base/bounds.h"
#include "model/result.h"
#include "source/relink.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"
#include "workbench/cleanup.h"

const literal_input awkward_inputs[] = {
    INPUT("_cl_\r_cl__cl_x"),
    INPUT("error: error: :1:2:3: "),
    INPUT("a:1:2 <Spelling=:3:4: note: "),
    INPUT("1:999999999:1234567890: fatal error: x"),
    {0},
};

static char *tidy(const char *log)
{
    static const kiln_source_file files[] = {{"my.cl", ""}, {"/my folder/a.h", ""}};
    return kiln_must(kiln_build_log_tidy(log, &(kiln_source){files, .file_count = 2}));
}

static kiln_result *diagnose(const char *log)
{
    kiln_result *result = kiln_must(kiln_result_new());
    result->build_log = log;
    kiln_build_log_diagnose(result);
    return result;
}

/* A message keeps its place, and any other line stays as it is, but for names that are the
 * driver's. */
static void check_line(const char *before, size_t before_length, const char *after,
                       size_t after_length)
{
    g_auto(kiln_pool) pool = {0};
    kiln_diagnostic wanted;
    kiln_diagnostic found;
    if (kiln_build_log_read_line(&pool, before, before_length, &wanted)) {
        g_assert_true(kiln_build_log_read_line(&pool, after, after_length, &found));
        g_assert_cmpuint(found.line, ==, wanted.line);
        g_assert_cmpuint(found.column, ==, wanted.column);
    } else if (!g_strstr_len(before, (gssize)before_length, KILN_POCL_PREFIX) &&
               !g_strstr_len(before, (gssize)before_length, KILN_NOWHERE) &&
               !g_strstr_len(before, (gssize)before_length, "kiln-header-")) {
        g_assert_cmpuint(after_length, ==, before_length);
        assert_same_bytes(after, before, before_length);
    }
}

static bool is_dropped(const char *line, size_t length)
{
    g_auto(kiln_pool) pool = {0};
    return kiln_build_log_is_chatter(line, length) &&
           !kiln_build_log_read_line(&pool, line, length, &(kiln_diagnostic){0});
}

void check_input(const char *bytes, size_t size)
{
    g_autofree char *log = text_of(bytes, size);
    g_autofree char *tidied = tidy(log);
    const char *after = tidied;
    for (const char *before = log; *(before += strspn(before, "\r\n"));) {
        const size_t before_length = strcspn(before, "\r\n");
        if (is_dropped(before, before_length)) {
            before += before_length;
            continue;
        }
        const size_t after_length = strcspn(after, "\r\n");
        g_assert_cmpint(after[after_length], ==, '\n');
        check_line(before, before_length, after, after_length);
        before += before_length;
        after += after_length + 1;
    }
    g_assert_cmpstr(after, ==, "");
    g_autoptr(kiln_result) result = diagnose(tidied);
    g_assert_cmpuint(result->diagnostic_count, <=, KILN_MAX_DIAGNOSTICS);
}

static kiln_diagnostic write_message(GString *log, const char *text)
{
    static const char *const files[][2] = {
        {"input.cl", "my.cl"},
        {"<kernel>", "my.cl"},
        {"/cache/tempfile_a1.cl", "my.cl"},
        {"kiln-header-1/a.h", "/my folder/a.h"},
        {"c:/a b:1.h", "c:/a b:1.h"},
    };
    const char *const *file = files[random_below(G_N_ELEMENTS(files))];
    const kiln_diagnostic message = {file[1], 1 + random_below(100000), 1 + random_below(200),
                                     (kiln_severity)random_below(3), text};
    const char *severity = kiln_severity_name(message.severity);
    if (one_in(2))
        g_string_append_printf(log, "%s: %s:%zu:%zu%s: %s", severity, file[0], message.line,
                               message.column, PICK("", " <Spelling=a.cl:2:5>"), text);
    else
        g_string_append_printf(log, "%s:%zu:%zu: %s: %s", file[0], message.line, message.column,
                               severity, text);
    g_string_append(log, PICK("\n", "\r\n", "\n\n", "\n  x = c ? 1:2;\n  ^\n"));
    return message;
}

void check_generated_input(GString *input)
{
    g_autofree char *text = random_line();
    kiln_diagnostic wanted[6];
    const size_t count = random_below(G_N_ELEMENTS(wanted) + 1);
    for (size_t i = 0; i < count; i++)
        wanted[i] = write_message(input, one_in(2) ? text : "see b.h:3:4: note: this");
    g_autofree char *tidied = tidy(input->str);
    g_autoptr(kiln_result) result = diagnose(tidied);
    g_assert_cmpuint(result->diagnostic_count, ==, count);
    for (size_t i = 0; i < count; i++) {
        const kiln_diagnostic *found = &result->diagnostics[i];
        g_assert_cmpstr(found->file, ==, wanted[i].file);
        g_assert_cmpuint(found->line, ==, wanted[i].line);
        g_assert_cmpuint(found->column, ==, wanted[i].column);
        g_assert_cmpint(found->severity, ==, wanted[i].severity);
        g_assert_cmpstr(found->text, ==, wanted[i].text);
    }
}
