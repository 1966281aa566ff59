/* Reducing arrays for plots, from values in memory. */
#include "tests/support/assertions.h"
#include "workbench/digest/reduce.h"

#include <float.h>
#include <math.h>

typedef struct {
    kiln_array_info info;
    const void *values;
    const guint8 *flaws; /* may be NULL */
    size_t chunk;        /* elements; 0 for all at once */
} sheet;

static size_t scans;

static bool copy_flaws(const kiln_chunk *chunk, size_t index, size_t count, unsigned char *flaws)
{
    memcpy(flaws, (const guint8 *)chunk->judge_data + index, count);
    return true;
}

/* It gives more than was asked for, as a scan may. */
static bool visit_sheet(const void *data, const kiln_chunk_request *request,
                        G_GNUC_UNUSED kiln_error *error)
{
    const sheet *self = data;
    scans++;
    const kiln_type type = self->info.type;
    const size_t total = self->info.count * type.components;
    const size_t chunk = self->chunk ? self->chunk * type.components : total;
    for (size_t at = 0; at < total; at += chunk)
        request->visit(
            &(kiln_chunk){type.scalar,
                          (const char *)self->values + at * kiln_scalar_size(type.scalar), at,
                          MIN(chunk, total - at), self->flaws ? copy_flaws : NULL, self->flaws},
            request->user_data);
    return true;
}

static sheet doubles(const double *values, size_t count, size_t columns)
{
    return (sheet){{{KILN_DOUBLE, .components = 1}, count, columns, true}, .values = values};
}

/* As a front end receives it. */
static kiln_digest *reduce(sheet array, kiln_digest_request request)
{
    kiln_error error;
    request.array = "a";
    g_autoptr(kiln_digest) made = NULL;
    assert_ok(made = kiln_digest_reduce(&(kiln_digest_source){array.info, visit_sheet, &array},
                                        &request, &error));
    g_autoptr(GBytes) reply = kiln_digest_to_reply(made);
    kiln_digest *digest =
        kiln_digest_from_reply(g_bytes_get_data(reply, NULL), g_bytes_get_size(reply));
    g_assert_nonnull(digest);
    return digest;
}

#define REDUCE(array, ...) reduce(array, (kiln_digest_request){__VA_ARGS__})
#define assert_numbers(digest, ...)                                                                \
    assert_numbers_are(digest, (const double[]){__VA_ARGS__},                                      \
                       sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

static void assert_numbers_are(const kiln_digest *digest, const double *wanted, size_t count)
{
    g_assert_cmpuint(digest->width * digest->height * digest->channels, ==, count);
    for (size_t i = 0; i < count; i++)
        if (digest->numbers[i] != wanted[i] && !(isnan(wanted[i]) && isnan(digest->numbers[i])))
            g_error("Number %zu is %g, not %g", i, digest->numbers[i], wanted[i]);
}

static size_t counted(const kiln_digest *histogram)
{
    double total = 0;
    for (size_t bin = 0; bin < histogram->width; bin++)
        total += histogram->numbers[2 * bin];
    return (size_t)total;
}

static void test_line(void)
{
    static const double values[] = {3, -1, 4, 1, -5, 9, 2};
    g_autoptr(kiln_digest) all = REDUCE(doubles(values, 7, 0), .width = 3);
    g_assert_cmpint(all->form, ==, KILN_DIGEST_LINE);
    assert_numbers(all, -1, 4, -5, 9, 2, 2);
    g_autoptr(kiln_digest) part = REDUCE(doubles(values, 7, 0), .x = {5, SIZE_MAX});
    assert_numbers(part, 9, 9, 2, 2);
    g_assert_true(part->lowest == 2 && part->highest == 9 && part->step == 1);
    g_autoptr(kiln_digest) beyond = REDUCE(doubles(values, 7, 0), .x = {SIZE_MAX, 3});
    assert_numbers(beyond, 2, 2);
}

static void test_histogram(void)
{
    static const double values[] = {-1, -0.25, 0, 0.5, 0.75, 2, 2};
    g_autoptr(kiln_digest) all =
        REDUCE(doubles(values, 7, 0), .form = KILN_DIGEST_HISTOGRAM, .width = 4);
    g_assert_true(all->bin_width == 1 && all->first_bin == -1);
    assert_numbers(all, 2, 0, 3, 0, 0, 0, 2, 0);
    scans = 0;
    g_autoptr(kiln_digest) part = REDUCE(doubles(values, 7, 0), .form = KILN_DIGEST_HISTOGRAM,
                                         .values = {0, 0.75}, .width = 4);
    assert_numbers(part, 1, 0, 0, 0, 1, 0, 1, 0);
    g_assert_true(part->lowest == -1 && part->highest == 2);
    g_assert_cmpuint(scans, ==, 1);
}

static void test_picture(void)
{
    static const double values[] = {1, 3, 10, 5, 7, 20, 100, 200, 9};
    g_autoptr(kiln_digest) all = REDUCE(doubles(values, 9, 3), .width = 2, .height = 2);
    g_assert_cmpint(all->form, ==, KILN_DIGEST_PICTURE);
    assert_numbers(all, 4, 15, 150, 9);
    g_autoptr(kiln_digest) part = REDUCE(doubles(values, 9, 3), .x = {1, 1}, .y = {1, 0});
    assert_numbers(part, 7, 200);

    kiln_error error;
    const sheet flat = doubles(values, 9, 0);
    assert_refused(kiln_digest_reduce(&(kiln_digest_source){flat.info, visit_sheet, &flat},
                                      &(kiln_digest_request){"a", .form = KILN_DIGEST_PICTURE},
                                      &error),
                   "set its count to W,H");
}

static void test_colours_and_vectors(void)
{
    static const guint8 bytes[] = {0, 10, 20, 30, 2, 12, 22, 32, 4, 14, 24, 34, 6, 16, 26, 36};
    const sheet rgba = {{{KILN_UCHAR, .components = 4}, 4, 2, true}, .values = bytes};
    g_autoptr(kiln_digest) mean = REDUCE(rgba, .width = 1);
    assert_numbers(mean, 3, 13, 23, 33);
    const sheet pairs = {{{KILN_UCHAR, .components = 2}, 8, 2, true}, .values = bytes};
    g_autoptr(kiln_digest) row = REDUCE(pairs, .y = {1, 1});
    assert_numbers(row, 2, 12, 22, 32);
}

static void test_every_type(void)
{
    for (size_t i = 0; i < KILN_SCALAR_COUNT; i++) {
        const kiln_scalar scalar = (kiln_scalar)i;
        const double numbers[] = {kiln_scalar_highest(scalar), 1, kiln_scalar_lowest(scalar), 1};
        double stored[4];
        kiln_scalar_store(scalar, numbers, 4, stored);
        const sheet array = {{{scalar, .components = 1}, 4, 0, true}, .values = stored};
        g_autoptr(kiln_digest) line = REDUCE(array, .width = 1);
        assert_numbers(line, numbers[2], numbers[0]);
        g_autoptr(kiln_digest) histogram = REDUCE(array, .form = KILN_DIGEST_HISTOGRAM);
        g_assert_cmpuint(counted(histogram), ==, 4);
    }
}

static void test_empty(void)
{
    for (kiln_digest_form form = KILN_DIGEST_LINE; form <= KILN_DIGEST_PICTURE; form++) {
        g_autoptr(kiln_digest) digest = REDUCE(doubles(NULL, 0, 4), .form = form);
        g_assert_cmpuint(digest->width * digest->height, ==, 0);
        g_assert_true(isnan(digest->lowest) && isnan(digest->highest));
    }
}

static void test_constant_and_huge(void)
{
    static const double constants[] = {0, 0.1, -7, DBL_MAX, -DBL_MAX, DBL_MIN, 5e-324};
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        double values[36];
        for (size_t k = 0; k < 36; k++)
            values[k] = constants[i];
        g_autoptr(kiln_digest) line = REDUCE(doubles(values, 36, 0), .width = 1);
        assert_numbers(line, constants[i], constants[i]);
        g_autoptr(kiln_digest) bins = REDUCE(doubles(values, 36, 0), .form = KILN_DIGEST_HISTOGRAM);
        assert_numbers(bins, 36, 0);
        g_autoptr(kiln_digest) picture = REDUCE(doubles(values, 36, 6), .width = 1);
        assert_numbers(picture, constants[i]);
    }
    static const double opposed[] = {DBL_MAX, DBL_MAX, -DBL_MAX, -DBL_MAX};
    g_autoptr(kiln_digest) picture = REDUCE(doubles(opposed, 4, 2), .width = 1);
    assert_numbers(picture, 0);
}

static void test_values_that_do_not_count(void)
{
    static const double values[] = {NAN, INFINITY, -INFINITY, 2, 5, 77, 6, 8};
    static const guint8 flaws[8] = {[5] = KILN_FLAW_UNWRITTEN, [7] = KILN_FLAW_WRONG};
    sheet array = doubles(values, 8, 0);
    array.flaws = flaws;
    g_autoptr(kiln_digest) line = REDUCE(array, .width = 4);
    assert_numbers(line, NAN, NAN, 2, 2, 5, 5, 6, 8);
    assert_same_bytes(line->flaws,
                      ((guint8[]){KILN_FLAW_NOT_FINITE, KILN_FLAW_NOT_FINITE, KILN_FLAW_UNWRITTEN,
                                  KILN_FLAW_WRONG}),
                      4);
    g_autoptr(kiln_digest) bins = REDUCE(array, .form = KILN_DIGEST_HISTOGRAM, .width = 4);
    assert_numbers(bins, 1, 0, 1, 0, 1, 0, 1, 1);
    g_assert_true(bins->not_finite == 3 && bins->unwritten == 1 && bins->wrong == 1);
    g_autoptr(kiln_digest) none = REDUCE(array, .form = KILN_DIGEST_HISTOGRAM, .x = {0, 3});
    g_assert_cmpuint(none->width, ==, 0);
    array.info.columns = 4;
    g_autoptr(kiln_digest) picture = REDUCE(array, .width = 2);
    assert_numbers(picture, 5, 16.0 / 3);
}

/* Large enough for threads, in chunks that end in the middle of rows and cells. */
static void test_one_in_a_million_stays_visible(void)
{
    const size_t side = 1000, odd = 777 * side + 333;
    g_autofree double *values = g_new(double, side *side);
    g_autofree guint8 *flaws = g_new0(guint8, side * side);
    for (size_t i = 0; i < side * side; i++)
        values[i] = (double)(i % 10);
    values[odd] = 103;
    values[12] = NAN;
    flaws[odd] = KILN_FLAW_WRONG;
    for (int judged = 0; judged < 2; judged++) {
        sheet array = doubles(values, side * side, side);
        array.flaws = judged ? flaws : NULL;
        array.chunk = 333333;
        g_autoptr(kiln_digest) line = REDUCE(array, .form = KILN_DIGEST_LINE, .width = 100);
        for (size_t i = 0; i < 100; i++) {
            g_assert_true(line->numbers[2 * i] == 0);
            g_assert_true(line->numbers[2 * i + 1] == (i == 77 ? 103 : 9));
            g_assert_cmpint(line->flaws[i], ==, i == 0 ? KILN_FLAW_NOT_FINITE : judged && i == 77);
        }
        g_autoptr(kiln_digest) picture = REDUCE(array, .x = {20, 0}, .width = 98);
        for (size_t i = 0; i < 9800; i++) {
            g_assert_true(picture->numbers[i] == (i == 77 * 98 + 31 ? 5.5 : 4.5));
            g_assert_cmpint(picture->flaws[i], ==, judged && i == 77 * 98 + 31);
        }
        g_autoptr(kiln_digest) bins = REDUCE(array, .form = KILN_DIGEST_HISTOGRAM);
        g_assert_cmpuint(counted(bins), ==, side * side - 1);
        g_assert_cmpint(bins->flaws[bins->width - 1], ==, judged);
    }
}

static void test_damaged_replies(void)
{
    static const double values[] = {1, 2, 3, 4};
    g_autoptr(kiln_digest) sound = REDUCE(doubles(values, 4, 2), .width = 2);
    kiln_digest damaged[] = {*sound, *sound, *sound, *sound, *sound};
    damaged[0].form = KILN_DIGEST_LINE;
    damaged[1].step = 0;
    damaged[2].x.first = 1;
    damaged[3].scalar = (kiln_scalar)KILN_SCALAR_COUNT;
    damaged[4].form = KILN_DIGEST_ANY;
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_autoptr(GBytes) reply = kiln_digest_to_reply(&damaged[i]);
        g_assert_null(
            kiln_digest_from_reply(g_bytes_get_data(reply, NULL), g_bytes_get_size(reply)));
    }
    g_autoptr(GBytes) reply = kiln_digest_to_reply(sound);
    for (size_t length = 0; length < g_bytes_get_size(reply); length++)
        g_assert_null(kiln_digest_from_reply(g_bytes_get_data(reply, NULL), length));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/digest/line", test_line);
    g_test_add_func("/digest/histogram", test_histogram);
    g_test_add_func("/digest/picture", test_picture);
    g_test_add_func("/digest/colours-and-vectors", test_colours_and_vectors);
    g_test_add_func("/digest/every-type", test_every_type);
    g_test_add_func("/digest/empty", test_empty);
    g_test_add_func("/digest/constant-and-huge", test_constant_and_huge);
    g_test_add_func("/digest/values-that-do-not-count", test_values_that_do_not_count);
    g_test_add_func("/digest/one-in-a-million", test_one_in_a_million_stays_visible);
    g_test_add_func("/digest/damaged-replies", test_damaged_replies);
    return g_test_run();
}
