/* Reading a lesson's text and its folder. */
#include "workbench/lesson/lesson.h"
#include "model/experiment.h"
#include "tests/support/assertions.h"
#include "tests/support/remove_tree.h"

#define SAMPLE "[experiment]\nsample = vadd\n"

static char *scratch;

static const char *put(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return g_intern_string(folder);
}

/* The title, then each block after a bar and a letter for its kind. */
static void assert_reads_as(const char *source, const char *wanted)
{
    kiln_error error;
    g_autoptr(kiln_lesson_text) text = kiln_lesson_text_parse(source, strlen(source), &error);
    assert_ok(text);
    g_autoptr(GString) found = g_string_new(text->title);
    for (guint i = 0; i < text->blocks->len; i++) {
        const kiln_block *block = text->blocks->pdata[i];
        g_string_append_printf(found, "|%c%s %s", "PHIC"[block->kind],
                               block -> marker ? block -> marker : "", block->markup);
    }
    g_assert_cmpstr(found->str, ==, wanted);
}

static void test_blocks(void)
{
    assert_reads_as("# T\none\ntwo\n\nthree\n## H ##\n- a\n  b\n2. c",
                    "T|P one two|P three|H H|I• a b|I2. c");
    assert_reads_as("\uFEFFT\r\n===\r\n\r\nH\r\n---\r\n\r\n---\r\nend\r\n", "T|H H|P end");
    assert_reads_as("#\u00A0T\n-\u00A0a", "T|I• a");
    assert_reads_as("# T\nup to\n32. Next", "T|P up to 32. Next");
    assert_reads_as("# T\n```c\n# a<b\n\n  *p*\n```\nend", "T|C # a&lt;b\n\n  *p*|P end");
    assert_reads_as("# T\n\n    if (a)\n\n\t  b;\nend", "T|C if (a)\n\n  b;|P end");
    assert_reads_as("# T\n- a\n\n    - b", "T|I• a|I• b");
}

static void test_spans(void)
{
    assert_reads_as("# T\n**a `b*`** _c_ 2 * x * y get_local_id",
                    "T|P <b>a <tt>b*</tt></b> <i>c</i> 2 * x * y get_local_id");
    assert_reads_as("# T\n<b>&</b> [web](https://x/a.kiln)",
                    "T|P &lt;b&gt;&amp;&lt;/b&gt; [web](https://x/a.kiln)");
    assert_reads_as("# T\n[a](my%20a.KILN) [b](b.kiln) [c](<./my a.KILN>)",
                    "T|P <a href=\"0\">a</a> <a href=\"1\">b</a> <a href=\"0\">c</a>");
}

static void test_folder(void)
{
    put("a/k.cl", "\uFEFF// one\r\n");
    put("a/one.kiln", "[experiment]\r\nsource = k.cl\r\nsave.y = y.npy\r\n");
    put("a/Exercise.kiln", "[experiment]\nsource = k.cl\nexpect.y = i\n");
    put("a/solution.kiln", SAMPLE);
    const char *folder =
        put("a/Lesson.MD", "# A\n[1](one.kiln) [2](Exercise.kiln) [3](solution.kiln)");
    kiln_error error;
    g_autoptr(kiln_lesson) lesson = kiln_lesson_load(folder, &error);
    assert_ok(lesson);
    g_assert_cmpuint(lesson->experiments->len, ==, 3);
    g_assert_cmpuint(lesson->comparison->len, ==, 1);
    const kiln_experiment *one = lesson->comparison->pdata[0];
    g_assert_cmpstr(kiln_experiment_get(one, "code"), ==, "// one\n");
    g_assert_cmpstr(one->folder, ==, folder);
    g_assert_null(kiln_experiment_get(one, "source"));
    g_assert_null(kiln_experiment_get(one, "save.y"));

    g_autoptr(kiln_experiment) answer = EXPERIMENT("code", "mine", "expect.y", "i");
    g_assert_true(kiln_lesson_is_exercise(lesson, answer));
    g_assert_false(kiln_lesson_is_exercise(lesson, one));
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"No title", "lesson.md: It must start with a title"},
        {"# T\n\n```\nint a;", "code block on line 3"},
        {"# T\ncaf\xE9", "Line 2 is not UTF-8"},
        {"# T\n[a](gone.kiln)", "gone.kiln"},
        {"# T\n[a](typo.kiln)", "sise"},
        {"# T\n[a](no-source.kiln)", "gone.cl"},
        {"# T\n[a](exercise-open.kiln)", "no answer could be checked"},
        {"# T\n[a](exercise.kiln) [b](exercise2.kiln)", "exercise2.kiln is a second exercise"},
    };
    put("b/typo.kiln", SAMPLE "sise = 4\n");
    put("b/no-source.kiln", "[experiment]\nsource = gone.cl\n");
    put("b/exercise-open.kiln", "[experiment]\ncode = kernel\n");
    put("b/exercise2.kiln", SAMPLE);
    kiln_error error;
    assert_refused(kiln_lesson_load(put("b/exercise.kiln", SAMPLE), &error), "called lesson.md");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(kiln_lesson_load(put("b/lesson.md", cases[i][0]), &error), cases[i][1]);
    g_autofree char *endless = g_strnfill(KILN_MAX_LESSON_BYTES + 1, 'a');
    assert_refused(kiln_lesson_load(put("b/lesson.md", endless), &error), "KiB");
}

static void test_course(void)
{
    put("course/week 10/lesson.md", "# Ten");
    put("course/week 2/lesson.md", "# Two");
    put("course/week 3/notes.txt", "");
    kiln_error error;
    g_autoptr(kiln_lesson) first = kiln_lesson_load(put("course/README", ""), &error);
    assert_ok(first);
    g_assert_cmpstr(first->text->title, ==, "Two");
    g_assert_null(kiln_lesson_dup_neighbour(first, -1));
    g_autofree char *next = kiln_lesson_dup_neighbour(first, +1);
    assert_contains(next, "week 10/lesson.md");
}

static void test_built_in(void)
{
    g_autoptr(GPtrArray) lessons = kiln_lessons_built_in();
    g_assert_cmpuint(lessons->len, >=, 10);
    for (guint i = 0; i < lessons->len; i++) {
        const kiln_lesson *listed = lessons->pdata[i];
        g_autofree char *name = g_path_get_basename(listed->folder);
        g_assert_true(kiln_lesson_is_named_by(name));
        g_autoptr(kiln_lesson) lesson = kiln_lesson_load(name, NULL);
        g_assert_cmpstr(lesson->text->title, ==, listed->text->title);
        g_assert_cmpuint(lesson->comparison->len, >=, 2);
        g_assert_cmpuint(lesson->experiments->len, ==, lesson->comparison->len + 2);
        /* So that the solution passes the very check that a learner's answer gets. */
        const kiln_experiment *solution = lesson->experiments->pdata[lesson->experiments->len - 1];
        g_assert_true(solution != lesson->exercise && kiln_lesson_is_exercise(lesson, solution));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch = g_dir_make_tmp(NULL, NULL); /* GLib's own isolated folders leak */
    g_test_add_func("/lesson/blocks", test_blocks);
    g_test_add_func("/lesson/spans", test_spans);
    g_test_add_func("/lesson/folder", test_folder);
    g_test_add_func("/lesson/mistakes", test_mistakes);
    g_test_add_func("/lesson/course", test_course);
    g_test_add_func("/lesson/built-in", test_built_in);
    const int status = g_test_run();
    remove_tree(scratch);
    g_free(scratch);
    return status;
}
