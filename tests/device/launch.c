/* The lower level, through the public headers alone. */
#include "tests/support/assertions.h"

enum {
    COUNT = 1000
};

static kiln_context *context;

static const char source[] = "kernel void scale(float a, global const float *x, global float *y)\n"
                             "{ y[get_global_id(0)] += a * x[get_global_id(0)]; }\n"
                             "kernel void place(global int *out)\n"
                             "{ size_t x = get_global_id(0) - get_global_offset(0), y = "
                             "get_global_id(1), z = get_global_id(2);\n"
                             "  out[(z * get_global_size(1) + y) * get_global_size(0) + x] = "
                             "get_global_id(0) + 10 * y + 100 * z; }\n"
                             "kernel void reverse(global int *data, local int *tile)\n"
                             "{ size_t l = get_local_id(0); tile[l] = data[get_global_id(0)]; "
                             "barrier(CLK_LOCAL_MEM_FENCE);\n"
                             "  data[get_global_id(0)] = tile[get_local_size(0) - 1 - l]; }\n";

static kiln_program *build(void)
{
    kiln_error error;
    kiln_program *program = NULL;
    assert_ok(program = kiln_program_build(context, source, NULL, NULL, &error));
    return program;
}

static void test_arrays_in_one_table(void)
{
    kiln_error error;
    kiln_program *program = build();
    const float a = 2;
    float x[COUNT], y[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        x[i] = (float)i;
        y[i] = 1;
    }
    const kiln_arg args[] = {kiln_arg_value(&a, sizeof a), kiln_arg_in(x, sizeof x),
                             kiln_arg_in_out(y, sizeof y)};
    assert_ok(kiln_context_finish(context, NULL, &error));
    assert_ok(kiln_launch(kiln_program_kernel(program, "scale", NULL), args, 3,
                          &(kiln_range){.global = {COUNT}}, &error));
    for (size_t i = 0; i < COUNT; i++)
        g_assert_cmpfloat(y[i], ==, 2 * (float)i + 1);

    kiln_profile profile;
    assert_ok(kiln_context_finish(context, &profile, &error));
    g_assert_cmpuint(profile.kernel, >, 0);
    g_assert_cmpuint(profile.kernel_span, ==, profile.kernel);
    assert_ok(kiln_context_finish(context, &profile, &error));
    g_assert_cmpuint(profile.upload + profile.kernel + profile.download, ==, 0);
    kiln_program_free(program);
}

static void test_one_to_three_dimensions(void)
{
    static const kiln_range ranges[] = {
        {{24}, {8}, {5}}, {{6, 4}, {3, 2}, {0}}, {{2, 3, 4}, {0}, {0}}};
    kiln_error error;
    kiln_program *program = build();
    for (size_t r = 0; r < G_N_ELEMENTS(ranges); r++) {
        const kiln_range *range = &ranges[r];
        int out[24];
        const kiln_arg arg = kiln_arg_out(out, sizeof out);
        assert_ok(kiln_launch(kiln_program_kernel(program, "place", NULL), &arg, 1, range, &error));
        const size_t width = range->global[0];
        const size_t height = MAX(range->global[1], 1);
        for (size_t i = 0; i < G_N_ELEMENTS(out); i++)
            g_assert_cmpint(out[i], ==,
                            (int)(range->offset[0] + i % width + 10 * (i / width % height) +
                                  100 * (i / width / height)));
    }
    kiln_program_free(program);
}

static void reverse_groups(kiln_program *program, kiln_buffer *buffer, size_t times)
{
    kiln_error error;
    const kiln_arg args[] = {kiln_arg_buffer(buffer), kiln_arg_local(10 * sizeof(int))};
    for (size_t i = 0; i < times; i++)
        assert_ok(kiln_launch(kiln_program_kernel(program, "reverse", NULL), args, 2,
                              &(kiln_range){{COUNT}, {10}, {0}}, &error));
}

static void assert_reversed(const int *data)
{
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpint(data[i], ==, i / 10 * 10 + 9 - i % 10);
}

static void copy_through(int *data, kiln_wait wait, size_t launches)
{
    kiln_error error;
    kiln_program *program = build();
    kiln_buffer *buffer = kiln_buffer_new(context, COUNT * sizeof *data, NULL);
    for (int i = 0; i < COUNT; i++)
        data[i] = i;
    assert_ok(kiln_buffer_write(buffer, 0, COUNT * sizeof *data, data, wait, &error));
    reverse_groups(program, buffer, launches);
    assert_ok(kiln_buffer_read(buffer, 0, COUNT * sizeof *data, data, wait, &error));
    if (wait == KILN_NON_BLOCKING)
        assert_ok(kiln_context_finish(context, NULL, &error));
    assert_reversed(data);
    kiln_buffer_free(buffer);
    kiln_program_free(program);
}

static void test_copied_and_pinned_transfers(void)
{
    int plain[COUNT];
    kiln_pinned *pinned = kiln_pinned_new(context, sizeof plain, NULL);
    for (int wait = KILN_BLOCKING; wait <= KILN_NON_BLOCKING; wait++) {
        copy_through(plain, (kiln_wait)wait, 1);
        copy_through(kiln_pinned_data(pinned), (kiln_wait)wait, 1);
    }
    kiln_pinned_free(pinned);
}

static void test_more_launches_than_the_queue_holds(void)
{
    int data[COUNT];
    copy_through(data, KILN_NON_BLOCKING, 301);
}

static int *map(kiln_buffer *buffer, kiln_access access, kiln_wait wait)
{
    kiln_error error;
    int *data = NULL;
    assert_ok(data = kiln_buffer_map(buffer, 0, COUNT * sizeof *data, access, wait, &error));
    if (wait == KILN_NON_BLOCKING)
        assert_ok(kiln_context_finish(context, NULL, &error));
    return data;
}

static void test_mapped_transfers(void)
{
    kiln_error error;
    kiln_program *program = build();
    for (int wait = KILN_BLOCKING; wait <= KILN_NON_BLOCKING; wait++) {
        kiln_buffer *buffer = kiln_buffer_new(context, COUNT * sizeof(int), NULL);
        int *data = map(buffer, KILN_ACCESS_OVERWRITE, (kiln_wait)wait);
        for (int i = 0; i < COUNT; i++)
            data[i] = i;
        assert_ok(kiln_buffer_unmap(buffer, data, &error));
        reverse_groups(program, buffer, 1);
        data = map(buffer, KILN_ACCESS_READ, (kiln_wait)wait);
        assert_reversed(data);
        assert_ok(kiln_buffer_unmap(buffer, data, &error));
        kiln_buffer_free(buffer);
    }
    kiln_program_free(program);
}

static void test_mistakes_are_refused(void)
{
    kiln_error error;
    kiln_program *program = build();
    kiln_kernel *scale = kiln_program_kernel(program, "scale", NULL);
    const double wide = 2;
    float data[COUNT] = {0};
    kiln_arg args[] = {kiln_arg_value(data, sizeof *data), kiln_arg_in(data, sizeof data),
                       kiln_arg_in_out(data, sizeof data)};
    const kiln_range range = {.global = {COUNT}};
    assert_refused(kiln_launch(scale, args, 2, &range, &error), "takes 3 arguments, not 2");
    assert_refused(kiln_launch(scale, args, 3, &(kiln_range){0}, &error), "The range is empty");
    assert_refused(kiln_launch(scale, args, 3, &(kiln_range){{COUNT}, {16}, {0}}, &error),
                   "A work-group of 10 works");
    assert_refused(kiln_launch(scale, args, 3, &(kiln_range){{1 << 20}, {1 << 20}, {0}}, &error),
                   "is too large");
    assert_refused(kiln_launch(scale, args, 3, &(kiln_range){{8, 8}, {8}, {0}}, &error),
                   "2 dimensions");
    assert_refused(kiln_launch(scale, args, 3, &(kiln_range){{8, 8}, {0, 8}, {0}}, &error),
                   "The work-group is empty");
    const float *address = data;
    args[2] = kiln_arg_value(&address, sizeof address);
    assert_refused(kiln_launch(scale, args, 3, &range, &error), "an array or a buffer for y");
    const kiln_arg erasing[] = {args[0], kiln_arg_out(data, sizeof data), args[1]};
    assert_refused(kiln_launch(scale, erasing, 3, &range, &error), "an input for x");
    args[2] = kiln_arg_out(NULL, sizeof data);
    assert_refused(kiln_launch(scale, args, 3, &range, &error), "Argument 2 is a null pointer");
    kiln_context *other = kiln_context_open(NULL, NULL);
    args[2] = kiln_arg_buffer(kiln_buffer_new(other, sizeof data, NULL));
    assert_refused(kiln_launch(scale, args, 3, &range, &error), "a buffer of another context");
    kiln_buffer_free(args[2].buffer);
    kiln_context_free(other);
    args[0] = kiln_arg_value(&wide, sizeof wide);
    assert_refused(kiln_launch(scale, args, 3, &range, &error), "4 bytes for a, not 8");
    args[0] = args[1];
    assert_refused(kiln_launch(scale, args, 3, &range, &error), "a value for a");
    assert_refused(kiln_program_kernel(program, NULL, &error), "3 kernels");
    assert_refused(kiln_program_kernel(program, "scal", &error), "scale");
    assert_refused(kiln_buffer_new(context, SIZE_MAX, &error), "from 1 byte to");
    kiln_buffer *buffer = kiln_buffer_new(context, 8, NULL);
    assert_refused(kiln_buffer_read(buffer, 4, 8, data, KILN_BLOCKING, &error),
                   "not inside a buffer of 8");
    kiln_buffer_free(buffer);
    kiln_program_free(program);
}

static void test_objects_outlive_their_context(void)
{
    kiln_error error;
    kiln_context *brief = kiln_context_open(NULL, NULL);
    kiln_buffer *buffer = kiln_buffer_new(brief, sizeof(int), NULL);
    kiln_context_free(brief);
    int back = 0;
    assert_ok(kiln_buffer_write(buffer, 0, sizeof back, &(int){42}, KILN_BLOCKING, &error));
    assert_ok(kiln_buffer_read(buffer, 0, sizeof back, &back, KILN_BLOCKING, &error));
    g_assert_cmpint(back, ==, 42);
    kiln_buffer_free(buffer);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    context = kiln_context_open(NULL, NULL);
    g_assert_nonnull(context);
    g_test_add_func("/launch/arrays-in-one-table", test_arrays_in_one_table);
    g_test_add_func("/launch/one-to-three-dimensions", test_one_to_three_dimensions);
    g_test_add_func("/launch/copied-and-pinned-transfers", test_copied_and_pinned_transfers);
    g_test_add_func("/launch/more-launches-than-the-queue-holds",
                    test_more_launches_than_the_queue_holds);
    g_test_add_func("/launch/mapped-transfers", test_mapped_transfers);
    g_test_add_func("/launch/mistakes-are-refused", test_mistakes_are_refused);
    g_test_add_func("/launch/objects-outlive-their-context", test_objects_outlive_their_context);
    const int status = g_test_run();
    kiln_context_free(context);
    return status;
}
