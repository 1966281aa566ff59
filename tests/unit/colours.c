/* Packed pixels, which no driver for processors has. Their bits are worked out by hand. */
#include "model/colours.h"

#include "base/host.h"
#include "tests/support/assertions.h"

static kiln_pixel parse(const char *text)
{
    kiln_pixel pixel;
    g_assert_true(kiln_pixel_parse(text, &pixel, NULL));
    return pixel;
}

static void test_packing(void)
{
    static const struct {
        const char *pixel;
        float colours[4];
        double stored;
    } cases[] = {
        {"rgb,unorm565", {1, 1 / 63.0F, 2 / 31.0F}, 0xF822},
        {"rgb,unorm555", {1, 1 / 31.0F, 2 / 31.0F}, 0x7C22},
        {"rgb,unorm101010", {1, 1 / 1023.0F, 2 / 1023.0F}, 0x3FF00402},
        {"rgba,unorm101010_2", {1, 1 / 1023.0F, 2 / 1023.0F, 1}, 0xFFC0100B},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const kiln_pixel pixel = parse(cases[i].pixel);
        kiln_data data = {.values = cases[i].colours, .count = pixel.order->channels};
        double stored = 0;
        g_assert_true(kiln_colours_store(pixel, "a.npy", &data, NULL));
        g_assert_cmpuint(data.count, ==, 1);
        kiln_scalar_load(pixel.type->scalar, data.values, 1, &stored);
        g_assert_cmpfloat(stored, ==, cases[i].stored);
        g_assert_true(kiln_colours_load(pixel, &data, NULL));
        for (size_t c = 0; c < pixel.order->channels; c++)
            g_assert_cmpfloat_with_epsilon(((const float *)data.values)[c], cases[i].colours[c],
                                           1e-7);
        kiln_pages_free(data.pages);
    }
}

static void test_distance(void)
{
    g_assert_cmpfloat(kiln_packed_distance(parse("rgb,unorm565"), 0x0821, 0), ==, 1);
    g_assert_cmpfloat(kiln_packed_distance(parse("rgb,unorm565"), 0x001F, 0x0020), ==, 31);
    g_assert_cmpfloat(kiln_packed_distance(parse("rgb,unorm555"), 0x8000, 0), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/colours/packing", test_packing);
    g_test_add_func("/colours/distance", test_distance);
    return g_test_run();
}
