/* Every variant of every sample, on every device there is. */
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

static kiln_context *context;

static void verify(kiln_context *on, const char *sample, const char *variant, const char *size,
                   const char *key, const char *value)
{
    g_autoptr(kiln_experiment) experiment =
        EXPERIMENT("sample", sample, "variant", variant, "size", size, "repeat", "1", key, value);
    g_autoptr(kiln_result) result = kiln_run(on, experiment, NULL);
    if (result->status != KILN_VERIFIED || result->note_count > 0)
        g_error("%s (%s) of %s on %s: %s", sample, variant, size, result->device.name,
                result->message);
    g_assert_cmpuint(result->output_count, ==, 1);
    g_assert_cmpuint(result->outputs[0].count, ==, result->n);
    g_assert_cmpuint(result->guess_count, ==, 0);
}

static void verify_samples(kiln_context *on)
{
    static const char *const sizes[] = {"1", "3", "4", "17", "255", "1025", "4096", "4099"};
    for (size_t s = 0; kiln_sample_at(s); s++)
        for (size_t v = 0; kiln_sample_variant(kiln_sample_at(s), v); v++)
            for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
                verify(on, kiln_sample_name(kiln_sample_at(s)),
                       kiln_sample_variant(kiln_sample_at(s), v), sizes[i], NULL, NULL);
}

static void test_awkward_sizes_on_every_device(void)
{
    kiln_device_list *list = kiln_device_list_new(NULL);
    g_assert_cmpuint(list->device_count, >, 0);
    for (size_t i = 0; i < list->device_count; i++) {
        kiln_context *each = kiln_context_open(list->devices[i].id, NULL);
        g_assert_nonnull(each);
        verify_samples(each);
        verify(each, "saxpy", "tuned", "1000", "transfer", "copy");
        verify(each, "saxpy", "tuned", "1000", "transfer", "pinned");
        verify(each, "saxpy", "tuned", "1000", "transfer", "map");
        kiln_context_free(each);
    }
    kiln_device_list_free(list);
}

static void test_more_than_one_chunk(void)
{
    verify(context, "saxpy", "tuned", "8388613", "transfer", "copy");
    verify(context, "saxpy", "tuned", "8388613", "transfer", "pinned");
    verify(context, "vadd", "tuned", "8388613", "transfer", "map");
}

static void test_reference_follows_launches_and_rounding(void)
{
    verify(context, "mult", "tuned", "100", "launches", "5");
    verify(context, "mult", "tuned", "100", "launches", "200"); /* to infinity */
    verify(context, "saxpy", "tuned", "100000", "arg.a", "0.1");
    verify(context, "saxpy", "naive", "100000", "arg.x", "random(-20,20)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    context = kiln_context_open(NULL, NULL);
    g_assert_nonnull(context);
    g_test_add_func("/samples/awkward-sizes-on-every-device", test_awkward_sizes_on_every_device);
    g_test_add_func("/samples/more-than-one-chunk", test_more_than_one_chunk);
    g_test_add_func("/samples/reference-follows-launches-and-rounding",
                    test_reference_follows_launches_and_rounding);
    const int status = g_test_run();
    kiln_context_free(context);
    return status;
}
