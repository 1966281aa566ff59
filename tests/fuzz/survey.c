/* What #if keeps of a source, and the explanation of a failed build that rests on it. */
#include "model/result.h"
#include "run/failure.h"
#include "source/build_log.h"
#include "source/hiding.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

const literal_input awkward_inputs[] = {
    INPUT("#endif\n#else\n#elif\n#if\n#else\n#else\nkernel void k("),
    INPUT("#if 1/0 || 1<<99 || (-9223372036854775807-1)/-1 || ((((\n#error\n#define"),
    INPUT("#ifdef A\n#define B\n#endif\n#ifdef B\n#define A\nkernel void k(){}\n#endif"),
    INPUT("a.cl:1:999: error: expected ')'\n#define F(\n#if defined(\n"),
    INPUT("a.cl:9:0: error: unknown type name 'T4'\nf(T);}}};"),
    INPUT("#if €€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€\nkernel void k(){}\n#endif"),
    INPUT("Cannot find symbol _Z99999999999999999999k"),
    {0},
};

static void check_branches(const kiln_survey *survey)
{
    for (size_t i = survey->file_count; i < survey->branch_count; i++) {
        const kiln_branch *branch = &survey->branches[i];
        g_assert_cmpuint(branch->parent, <, branch->head);
        g_assert_cmpuint(branch->head, <=, i);
        g_assert_cmpint(branch->taken, <=, branch->tried);
        g_assert_cmpint(branch->tried, <=, survey->branches[branch->parent].taken);
    }
}

/* The bytes serve as both the source and its log. */
void check_input(const char *bytes, size_t size)
{
    g_autofree char *raw = text_of(bytes, size);
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    const kiln_source source = {&(kiln_source_file){"a.cl", text}, 1, .options = " -D G(x)=x"};
    g_auto(kiln_pool) pool = {0};
    const kiln_survey survey = kiln_survey_take(&pool, &source);
    check_branches(&survey);
    kiln_result *result = kiln_result_new();
    result->build_log = text;
    kiln_build_log_diagnose(result);
    kiln_error error = {.status = KILN_BUILD_FAILED};
    kiln_failure_explain(&source, &(kiln_device){.name = "CPU"}, &(kiln_abilities){0}, "k", result,
                         &error);
    kiln_hidden_kernels_explain(&survey, NULL, true, &error);
    g_assert_true(g_utf8_validate(error.message, -1, NULL));
    kiln_result_free(result);
}

#define CASE(expression)                                                                           \
    {                                                                                              \
#expression, (expression) != 0                                                             \
    }

void check_generated_input(GString *input)
{
    const int A = (int)random_below(7) - 3, B = 1 + (int)random_below(5), UNSET = 0;
    const struct {
        const char *text;
        bool holds;
    } cases[] = {CASE(A / B),           CASE(A % B == -1),
                 CASE(A + B * 2 > 4),   CASE((A & B) ^ 1),
                 CASE(B << 2 >= 0x10L), CASE(!A || (B > 2 && A < 0)),
                 CASE(A - B - 1 < -3),  CASE(A ? B - 1 : UNSET),
                 CASE(~A == -B),        CASE((B >> 1 | UNSET) != 1)};
    const size_t choice = random_below(G_N_ELEMENTS(cases));
    g_string_append_printf(input,
                           "#define A (%d)\n#if 0\n#undef A\n#elif %s %s\n"
                           "kernel void k(void) {}\n#else\nkernel void other(void) {}\n#endif",
                           A, cases[choice].text, PICK("", "// 0", "\\\n", "/* \n */"));
    g_autofree char *options = g_strdup_printf(" -D B=%d", B);
    const kiln_source source = {&(kiln_source_file){"a.cl", input->str}, 1, .options = options};
    g_auto(kiln_pool) pool = {0};
    const kiln_survey survey = kiln_survey_take(&pool, &source);
    g_assert_cmpint(kiln_hidden_kernels_explain(&survey, "k", false, NULL), !=,
                    cases[choice].holds);
    g_assert_cmpint(kiln_hidden_kernels_explain(&survey, "other", false, NULL), ==,
                    cases[choice].holds);
}
